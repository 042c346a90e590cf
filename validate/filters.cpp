#include "validate/filters.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/topology.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace navcheck {
namespace {

/// `kind` is what the user knows them as.
std::uint32_t mask_of(const LayerChoice& choice, std::span<const std::string> known, std::string_view kind = "layer") {
    std::uint32_t mask = choice.mask;
    for (const std::string& name : choice.names) {
        std::uint32_t named = 0;
        std::vector<std::string> others;
        for (std::size_t layer = 0; layer < known.size(); ++layer) {
            named |= known[layer] == name ? 1U << layer : 0;
            if (!known[layer].empty()) {
                others.push_back(in_quotes(known[layer]));
            }
        }
        if (named == 0) {
            refuse(FailureKind::bad_value, "no {} is named {}; {}", kind, in_quotes(name),
                   others.empty() ? fmt::format("these {}s have no names, so give their numbers", kind)
                                  : fmt::format("the names are {}", fmt::join(others, ", ")));
        }
        mask |= named;
    }
    return mask;
}

std::span<const std::string> surface_names(const Document& document) {
    return document.layering && document.layering->are_surface_types ? document.layering->names
                                                                     : std::span<const std::string>{};
}

std::vector<unsigned> numbers_in(std::uint32_t layers) {
    std::vector<unsigned> numbers;
    for (unsigned layer = 0; layer < 32; ++layer) {
        if ((layers >> layer & 1U) != 0) {
            numbers.push_back(layer + 1);
        }
    }
    return numbers;
}

/// A list that has become empty is spelt by leaving the option out.
template <class Number>
std::string list_option(std::string_view name, const std::vector<Number>& numbers) {
    return numbers.empty() ? fmt::format("no --{}", name) : fmt::format("--{} {}", name, fmt::join(numbers, ","));
}

double rounded_up(double value) {
    return std::ceil(value * 100 - 1e-9) / 100;
}

} // namespace

bool has_layers(const Document& document) {
    return document.layering || uses_layers(document);
}

bool uses_layers(const Document& document) {
    return !document.mesh.attributes(FaceAttribute::layers).values.empty() ||
           std::ranges::any_of(document.links, [](const Link& link) { return link.layers != 1; });
}

std::optional<Bake> bake_of(const Document& document, std::uint32_t map) {
    if (map < agent_types_of(document).size()) {
        return agent_types_of(document)[map].bake;
    }
    if (document.polygons && document.polygons->bake) {
        return document.polygons->bake;
    }
    return document.import_record ? document.import_record->generation : std::nullopt;
}

std::optional<double> pixel_size(const Document& document) {
    return document.polygons && document.polygons->placement.axes == Axes::plane_y_down
               ? std::optional{document.polygons->placement.scale}
               : std::nullopt;
}

Reach usual_reach(const Document& document) {
    const std::optional<double> pixel = pixel_size(document);
    double sideways = pixel ? 10 * *pixel : Reach{}.sideways;
    for (std::uint32_t map = 0; map == 0 || map < baked_agent_types(document).size(); ++map) {
        const Bake bake = bake_of(document, map).value_or(Bake{});
        sideways = std::max(sideways, bake.agent.radius_or_default() + bake.cell_size);
    }
    return {sideways, default_reach};
}

Filter agent_filter(const Document& document, const FilterOptions& options, std::optional<double> max_step,
                    std::optional<double> max_slope) {
    Filter filter{.not_surfaces = options.not_surfaces.value_or(std::vector<std::int32_t>{}), .max_step = max_step};
    for (const unsigned layer :
         numbers_in(mask_of({0, options.not_surface_names}, surface_names(document), "surface type"))) {
        filter.not_surfaces.push_back(static_cast<std::int32_t>(layer - 1));
    }
    if (document.polygons && document.polygons->areas.empty() &&
        document.mesh.attributes(FaceAttribute::surface_type).values.empty()) {
        filter.not_surfaces.clear();
    }
    if (options.agent_type && !agent_types_of(document).empty()) {
        filter.map = map_named(agent_types_of(document), *options.agent_type);
    }
    if (has_layers(document)) {
        const Layering layering = document.layering.value_or(Layering{});
        filter.layers = options.layers ? mask_of(*options.layers, layering.names) : layering.usual;
        filter.not_layers = options.not_layers ? mask_of(*options.not_layers, layering.names) : 0;
    }
    // The triangles of a bake are not those of the floor, and may be far steeper.
    filter.max_slope = bake_of(document) ? std::nullopt : max_slope;
    // Ground that was generated for this step has higher ones only by its error in height.
    if (const auto& record = document.import_record;
        record && record->generation && record->generation->agent.step_or_default() <= max_step) {
        filter.max_step.reset();
    }
    return filter;
}

Result<Filter> filter_for(const Document& document, const ValidateOptions& options) {
    return guarded([&] { return agent_filter(document, options); });
}

std::string_view surface_name(const Document& document, std::int32_t type) {
    const std::span<const std::string> names = surface_names(document);
    return type >= 0 && type < std::ssize(names) ? names[static_cast<std::size_t>(type)] : std::string_view{};
}

std::string surface_type_text(const Document& document, std::int32_t type) {
    const std::string_view name = surface_name(document, type);
    return std::to_string(type) + (name.empty() ? "" : " (" + in_quotes(name) + ")");
}

std::string layers_text(const Document& document, std::uint32_t layers) {
    std::vector<std::string> texts;
    for (const unsigned layer : numbers_in(layers)) {
        if (document.layering && document.layering->are_surface_types) {
            texts.push_back(fmt::format("{}, which is area {}", layer,
                                        surface_type_text(document, static_cast<std::int32_t>(layer - 1))));
            continue;
        }
        const bool is_named = document.layering && layer <= document.layering->names.size() &&
                              !document.layering->names[layer - 1].empty();
        texts.push_back(std::to_string(layer) +
                        (is_named ? " (" + in_quotes(document.layering->names[layer - 1]) + ")" : ""));
    }
    return texts.empty() ? "no layer" : fmt::format("layer{} {}", texts.size() == 1 ? "" : "s", fmt::join(texts, ", "));
}

Message barrier_text(const Document& document, const Barriers& barriers, const Barrier& barrier) {
    if (const Link* const link = barrier.link) {
        return link_text(*link) +
               (barriers.filter().admits_layers(link->layers)
                    ? fmt::format(" with surface type {}", surface_type_text(document, link->surface.value_or(0)))
                    : " on " + layers_text(document, link->layers));
    }
    if (barrier.step) {
        return say("a step that is {} high", Length{barriers.step_at(barrier.step)});
    }
    switch (barriers.on(barrier.face)) {
    case Bar::layers:
        return "ground on " + layers_text(document, layers_of(barriers.mesh(), barrier.face));
    case Bar::surface:
        return fmt::format(
            "ground of surface type {}",
            surface_type_text(document,
                              barriers.mesh().attribute(barrier.face, FaceAttribute::surface_type).value_or(0)));
    case Bar::slope:
        return fmt::format("a slope of {} degrees", number_text(barriers.slope_of(barrier.face)));
    default:
        return "ground on another map";
    }
}

Message options_to_pass(const Barriers& barriers, std::span<const Barrier> way) {
    const Filter& given = barriers.filter();
    Filter wider = given;
    for (const auto& [face, step, link] : way) {
        if (step) {
            wider.max_step = std::max(wider.max_step.value_or(0), rounded_up(barriers.step_at(step)));
            continue;
        }
        const std::uint32_t layers = link != nullptr ? link->layers : layers_of(barriers.mesh(), face);
        if (layers == 0) {
            return {};
        }
        wider.not_layers &= ~layers;
        // The lowest of its layers is enough.
        wider.layers |= (wider.layers & layers) == 0 ? layers & (~layers + 1) : 0;
        std::erase(wider.not_surfaces, link != nullptr
                                           ? link->surface
                                           : barriers.mesh().attribute(face, FaceAttribute::surface_type).value_or(0));
        if (link == nullptr && barriers.on(face) == Bar::slope) {
            wider.max_slope = std::max(wider.max_slope.value_or(0), rounded_up(barriers.slope_of(face)));
        }
    }
    Message options;
    for (const auto& [differs, text] : std::initializer_list<std::pair<bool, Message>>{
             {wider.layers != given.layers, list_option("layers", numbers_in(wider.layers))},
             {wider.not_layers != given.not_layers, list_option("not-layers", numbers_in(wider.not_layers))},
             {wider.not_surfaces != given.not_surfaces, list_option("not-surfaces", wider.not_surfaces)},
             {wider.max_step != given.max_step, say("--max-step {}", Length{wider.max_step.value_or(0), true})},
             {wider.max_slope != given.max_slope, say("--max-slope {}", wider.max_slope.value_or(0))}}) {
        if (differs) {
            options += say("{}{}", options.empty() ? "" : " and ", text);
        }
    }
    return options;
}

} // namespace navcheck
