#include <navcheck/source_layout.hpp>

#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_unmatched_surface(RuleContext& context) {
    const std::optional<ImportRecord>& record = context.document().import_record;
    if (!record || !record->layout) {
        return;
    }
    for (const std::string& name : record->layout->unmatched_surfaces) {
        context.report({}, [&] {
            return Remark{.message = fmt::format("--surface {} matches no material that is used", in_quotes(name)),
                          .key = name};
        });
    }
}

} // namespace

Rule rules::unmatched_surface() {
    return {.name = "unmatched-surface",
            .on_by_default = false,
            .summary = "A `--surface` names no material of the level.",
            .explanation =
                "The faces that it was meant for have some other surface type. It is on by default for FBX, Collada "
                "and STL. For other formats it must be enabled, and is otherwise said among the import's notes.",
            .remedy = "Spell the name as `navcheck info` lists it.",
            .check = check_unmatched_surface};
}

} // namespace navcheck
