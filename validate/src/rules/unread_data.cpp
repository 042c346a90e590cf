#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_unread_data(RuleContext& context) {
    if (const std::optional<RawBlock>& raw = context.document().raw_block) {
        context.report({}, [&] {
            return Remark{.message =
                              fmt::format("the file goes on with a raw block of {}, which is kept but not checked",
                                          count_text(raw->bytes.size(), "byte")),
                          .place = {.offset = raw->offset}};
        });
    }
}

} // namespace

Rule rules::unread_data() {
    return {.name = "unread-data",
            .severity = Severity::note,
            .summary = "A tokenised file goes on with a raw block.",
            .explanation =
                "Token 255 opens data whose layout is not published, such as partitioning. The mesh before it "
                "is checked. The block and all that follows are kept as bytes, and can be written back to "
                "`.tok` but not to XML.",
            .remedy = "Nothing needs doing, unless the faces change: then save the mesh from the engine again.",
            .check = check_unread_data};
}

} // namespace navcheck
