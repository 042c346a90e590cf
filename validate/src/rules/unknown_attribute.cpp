#include "navmesh/fields.hpp"
#include "rules/rule_kit.hpp"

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

} // namespace navcheck
