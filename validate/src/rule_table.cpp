#include "rule_table.hpp"

namespace navcheck {

std::span<const Rule> built_in_rules() {
#define NAVCHECK_MAKE_RULE(name) rules::name(),
    static const std::vector<Rule> table{NAVCHECK_RULES(NAVCHECK_MAKE_RULE)};
#undef NAVCHECK_MAKE_RULE
    return table;
}

} // namespace navcheck
