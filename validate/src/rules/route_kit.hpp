#pragma once

// What the rules about routes share.

#include "rules/rule_kit.hpp"
#include "validate/route_survey.hpp"

namespace navcheck {

/// The answers that break a rule.
std::vector<const RouteAnswer*> answers_breaking(const RuleContext& context, std::string_view rule);

/// Reports an answer at its gap, its narrowest place or its goal. `verdict` ends the sentence "the route from A to B".
void report_route(RuleContext& context, const RouteAnswer& answer, const Message& verdict);

/// Two rooms with a door between them that is 30 wide.
std::string example_with_a_door();

} // namespace navcheck
