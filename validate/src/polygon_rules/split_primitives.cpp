#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_split_primitives(RuleContext& context) {
    const std::vector<SourcePart>& parts = layout_of(context).parts;
    for (std::size_t index = 1; index < parts.size(); ++index) {
        context.report({}, [&] {
            return remark_on_source(
                context, parts[index].first_polygon,
                fmt::format("{} is not loaded, since it comes after {}", parts[index].name, parts.front().name));
        });
    }
}

} // namespace

Rule rules::split_primitives() {
    return {.name = "split-primitives",
            .severity = Severity::error,
            .summary = "The mesh is in several primitives or nodes.",
            .explanation = "A web loader takes only the first. An exporter makes a primitive for each material, so one "
                           "object can be several.",
            .remedy = "Join the objects and give them one material, or run `navcheck fix --engine web -o NAME.glb`. "
                      "`--object` chooses the navigation mesh among other objects.",
            .check = check_split_primitives};
}

} // namespace navcheck
