#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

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
