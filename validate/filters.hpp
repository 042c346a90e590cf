#pragma once

#include "query/barriers.hpp"

#include <navcheck/validate.hpp>

namespace navcheck {

// From what a user gives to the filter of an agent on one document, and back into words.

/// Whether the options for layers apply to it.
bool has_layers(const Document& document);
/// Whether any of its ground or links is on other layers than just the first. It must have its ground.
bool uses_layers(const Document& document);
/// How it was baked or generated, if it was.
std::optional<Bake> bake_of(const Document& document, std::uint32_t map = 0);

/// How far from its ground a place may be. A bake keeps its agent's radius from the walls, and markers do not.
Reach usual_reach(const Document& document);
/// The mesh units in a pixel, if it is a level of Godot in two dimensions.
std::optional<double> pixel_size(const Document& document);

/// As `filter_for`, but it refuses.
Filter agent_filter(const Document& document, const FilterOptions& options, std::optional<double> max_step = {},
                    std::optional<double> max_slope = {});
inline Filter agent_filter(const Document& document, const ValidateOptions& options) {
    return agent_filter(document, options.filter, options.max_step, options.max_slope);
}

/// Empty if it has none.
std::string_view surface_name(const Document& document, std::int32_t type);
/// Such as `3 ("Water")`, or "3".
std::string surface_type_text(const Document& document, std::int32_t type);
/// Such as `layer 2 ("Water")`, "layers 1, 3" or "no layer".
std::string layers_text(const Document& document, std::uint32_t layers);

/// One thing that is in an agent's way: a face, the step at an edge, or a link.
struct Barrier {
    FaceId face{};
    HalfEdgeId step{};
    const Link* link = nullptr;
};

/// Such as "ground on layer 2" or "a step that is 60 high".
Message barrier_text(const Document& document, const Barriers& barriers, const Barrier& barrier);
/// The options with which the agent passes all of them, such as "--layers 1,2 --max-step 60". Empty if none would do.
Message options_to_pass(const Barriers& barriers, std::span<const Barrier> way);

} // namespace navcheck
