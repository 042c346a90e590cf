#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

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

} // namespace

Rule rules::number_spelling() {
    return {.name = "number-spelling",
            .summary = "A whole number is written as a decimal.",
            .explanation = "navcheck reads `4.0` or `1e3` as that integer, but the engine is not known to. It is "
                           "reported once for a file. A true fraction makes the file unreadable.",
            .remedy = "Write x, y, indices and face attributes as plain integers, as `navcheck convert` does.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 0}}, {{0, 1, 2, R"(surfaceType="4.0")"}}),
            .check = check_number_spelling};
}

} // namespace navcheck
