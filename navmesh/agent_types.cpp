#include "navmesh/agent_types.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace navcheck {
namespace {

std::string agent_type_list(std::span<const AgentType> types) {
    constexpr std::size_t most_listed = 20;
    std::string list;
    for (const AgentType& type : types.first(std::min(types.size(), most_listed))) {
        list += list.empty() ? "" : ", ";
        list += type.name.empty() ? std::to_string(type.id) : fmt::format("{} ({})", in_quotes(type.name), type.id);
    }
    return types.size() > most_listed ? list + " and more" : list;
}

} // namespace

std::span<const AgentType> agent_types_of(const Document& document) {
    return document.polygons ? document.polygons->agent_types : std::span<const AgentType>{};
}

std::span<const AgentType> baked_agent_types(const Document& document) {
    const std::span<const AgentType> types = agent_types_of(document);
    return {types.begin(), std::ranges::find_if(types, [](const AgentType& type) { return !type.bake; })};
}

std::string label_of(const AgentType& type) {
    return type.name.empty() ? std::to_string(type.id) : type.name;
}

std::string agent_type_text(const AgentType& type) {
    return "agent type " + (type.name.empty() ? std::to_string(type.id) : in_quotes(type.name));
}

std::string for_agent_type(const PolygonMesh& mesh, std::uint32_t map) {
    return mesh.agent_types.size() > 1 && mesh.agent_types[1].bake ? " for " + agent_type_text(mesh.agent_types[map])
                                                                   : "";
}

std::uint32_t map_named(std::span<const AgentType> types, std::string_view name) {
    auto found = name.empty() ? types.end() : std::ranges::find(types, name, &AgentType::name);
    if (found == types.end()) {
        found = std::ranges::find(types, name, [](const AgentType& type) { return std::to_string(type.id); });
    }
    if (found == types.end()) {
        refuse(FailureKind::bad_value, "no agent type has the name or the id {}; the types are {}", in_quotes(name),
               agent_type_list(types));
    }
    return static_cast<std::uint32_t>(found - types.begin());
}

void require_one_agent_type(const Document& document, std::string_view why) {
    if (const std::span<const AgentType> types = baked_agent_types(document); types.size() > 1) {
        refuse(FailureKind::unsupported,
               "this scene has meshes for {} agent types, and {}; choose among {} with --agent-type", types.size(), why,
               agent_type_list(types));
    }
}

} // namespace navcheck
