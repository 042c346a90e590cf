// The rules about how a ground-mesh file is spelt.

#include "navmesh/fields.hpp"
#include "validate/rule_kit.hpp"

#include <map>

namespace navcheck {
namespace {

Remark describe_unknown(const ExtraAttribute& first, std::size_t count) {
    const bool on_face{first.owner.face};
    const std::string& name = first.attribute.name;
    const std::string_view nearest = nearest_name(name, on_face ? face_field_names : vertex_field_names);
    return {.message = fmt::format("attribute {} of <{}> is not known{}", shorten(name), on_face ? "tri" : "vert",
                                   nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest)),
            .detail = "used " + count_text(count, "time"),
            .related = {first.owner},
            .key = name};
}

void check_unknown_attribute(RuleContext& context) {
    std::map<std::string_view, std::pair<const ExtraAttribute*, std::size_t>> uses;
    for (const ExtraAttribute& extra : context.document().extra_attributes) {
        const std::string_view name = extra.attribute.name;
        if (name != "xmlns" && !name.starts_with("xmlns:")) {
            ++uses.try_emplace(name, &extra, 0).first->second.second;
        }
    }
    for (const auto& use : uses) {
        context.report({}, [&] { return describe_unknown(*use.second.first, use.second.second); });
    }
}

void check_number_spelling(RuleContext& context) {
    const std::map<Quirk, QuirkUse>& quirks = context.document().quirks;
    if (const auto found = quirks.find(Quirk::whole_decimal); found != quirks.end()) {
        const QuirkUse& use = found->second;
        context.report({}, [&] {
            return Remark{.message = fmt::format("{} is written as a decimal where an integer belongs", use.first_text),
                          .detail = fmt::format("{} in the file, read as the same whole number",
                                                count_text(use.count, "such value")),
                          .place = {.offset = use.first_offset}};
        });
    }
}

void check_engine_spelling(RuleContext& context) {
    constexpr std::array<std::pair<Quirk, std::string_view>, 5> doubtful{
        {{Quirk::utf16, "UTF-16"},
         {Quirk::byte_order_mark, "a byte-order mark"},
         {Quirk::doctype, "a DOCTYPE"},
         {Quirk::comment, "comments"},
         {Quirk::minus_one_connection, "-1 connections"}}};
    const std::map<Quirk, QuirkUse>& quirks = context.document().quirks;
    std::string used;
    std::uint64_t first = UINT64_MAX;
    for (const auto& [quirk, name] : doubtful) {
        if (const auto found = quirks.find(quirk); found != quirks.end()) {
            used += fmt::format("{}{}", used.empty() ? "" : ", ", name);
            first = std::min(first, found->second.first_offset);
        }
    }
    if (!used.empty()) {
        context.report({}, [&] {
            return Remark{.message = "the file has what the engine is not known to read: " + used,
                          .place = {.offset = first}};
        });
    }
}

} // namespace

Rule rules::unknown_attribute() {
    return {.name = "unknown-attribute",
            .summary = "A vertex or face has an attribute with no known meaning.",
            .explanation = "A misspelt attribute does nothing, so the surface type, height or connection that it was "
                           "meant to set is missing. Each name is reported once, with the nearest known name.",
            .remedy = "Correct the spelling, or ignore this rule if the attribute is your own.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 0}}, {{0, 1, 2, R"(surfacetype="2")"}}),
            .check = check_unknown_attribute};
}

Rule rules::number_spelling() {
    return {.name = "number-spelling",
            .summary = "A whole number is written as a decimal.",
            .explanation = "navcheck reads `4.0` or `1e3` as that integer, but the engine is not known to. It is "
                           "reported once for a file. A true fraction makes the file unreadable.",
            .remedy = "Write x, y, indices and face attributes as plain integers, as `navcheck convert` does.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 0}}, {{0, 1, 2, R"(surfaceType="4.0")"}}),
            .check = check_number_spelling};
}

Rule rules::engine_spelling() {
    return {.name = "engine-spelling",
            .on_by_default = false,
            .summary = "The file uses XML that the engine is not known to read.",
            .explanation = "The engine reads a subset of XML whose bounds are not published. Its own files have no "
                           "UTF-16, byte-order mark, DOCTYPE, comments or `-1` connections.",
            .remedy = "`navcheck convert` writes the file in the engine's own spelling.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 0}}, {{0, 1, 2, R"(edge0Connection="-1")"}}),
            .example_options = "--enable engine-spelling",
            .check = check_engine_spelling};
}

} // namespace navcheck
