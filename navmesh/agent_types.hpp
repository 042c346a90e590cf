#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

// Unity's agent types, each of which is a map of its own.

/// By the numbers of their maps. Empty for a file of any other engine.
std::span<const AgentType> agent_types_of(const Document& document);
/// The first of those, which have ground.
std::span<const AgentType> baked_agent_types(const Document& document);

/// Its name, or else its id.
std::string label_of(const AgentType& type);
/// Such as `agent type "Ogre"`, or "agent type -5".
std::string agent_type_text(const AgentType& type);
/// " for " and that, where several have ground. Otherwise it is empty.
std::string for_agent_type(const PolygonMesh& mesh, std::uint32_t map);

/// The map of the type that has this name or, failing that, this id. Refuses if there is none.
std::uint32_t map_named(std::span<const AgentType> types, std::string_view name);
/// Refuses a document in which several have ground. `why` says what takes only one.
void require_one_agent_type(const Document& document, std::string_view why);

} // namespace navcheck
