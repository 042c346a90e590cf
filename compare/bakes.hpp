#pragma once

// What comparing Unity's bakes takes: each has a space of its own, and a scene has one for each agent type.

#include "compare/changes.hpp"

namespace navcheck {

/// A level in the space of another's file, so that what is in one place in the world is so in mesh units. It is the
/// same level if that holds already, or cannot be made to.
SharedLevel in_space_of(const Document& other, SharedLevel level);

/// The agent types that have ground in either file, if they must be compared one by one. Otherwise there are none.
std::vector<AgentType> types_to_compare(const Document& older, const Document& newer);

/// As `report_changes`, for the ground of one agent type.
std::optional<Message> report_changes_for(const AgentType& type, const Side& older, const Side& newer,
                                          const RunSettings& settings, Findings& findings, std::vector<Message>& notes);

} // namespace navcheck
