#include "formats/cargo.hpp"
#include "base/refusal.hpp"
#include "formats/table.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/section_parts.hpp"
#include "query/stand_link.hpp"
#include "validate/filters.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace navcheck {
namespace {

/// The anchors, and whatever else of the sections a required route names.
std::vector<Cargo::Place> saved_markers_of(const WriteJob& job) {
    std::vector<Cargo::Place> found;
    for (const auto& [id, position] : saved_places(job.document(), job.level.twins())) {
        const Element& element = job.document().tree[id];
        const std::string name{element.attribute("id").value_or(element.attribute("name").value_or(""))};
        if (element.name == "anchor" || std::ranges::binary_search(job.named_places, name)) {
            found.push_back(
                {{name, position.at},
                 position.lies_on_face ? std::optional{GroundPoint{position.face, position.at}} : std::nullopt});
        }
    }
    return found;
}

} // namespace

Cargo::Cargo(const WriteJob& job, std::string_view format_name) : format_name_(format_name) {
    const Document& document = job.document();
    if (!job.options.drop_markers) {
        markers = saved_markers_of(job);
    }
    saved_markers = markers.size();
    for (const Marker& marker : document.markers) {
        if (!marker.has_other_job || std::ranges::binary_search(job.named_places, marker.name)) {
            markers.push_back({marker});
        }
        // Other formats know no paths, so a route finds its place there only under the name that it gave.
        if (marker.path != marker.name && std::ranges::binary_search(job.named_places, marker.path)) {
            markers.push_back({marker});
            markers.back().name = marker.path;
        }
    }
    std::size_t listed = 0;
    for (const OffMeshSection& section : off_mesh_sections(document.tree)) {
        listed += section.connections.size();
    }
    if (count_links(document) != 0) {
        const Links& twins = job.level.twins();
        links = stored_links(document, twins, find_islands(document.mesh, twins), StrayEnd::no_face);
    }
    const auto is_stray = [](const Link& link) { return !link.from.face || !link.to.face; };
    const auto is_adrift = [](const Place& place) { return !place.ground; };
    if ((std::ranges::any_of(links, is_stray) || std::ranges::any_of(markers, is_adrift)) && job.is_valid()) {
        // They stand where a route would have them.
        const GroundIndex ground{job.level.valid_mesh()};
        std::ranges::for_each(links, [&](Link& link) { stand_link(ground, link, default_reach); });
        for (Place& place : markers) {
            place.ground = place.ground ? place.ground : ground.stand(place.at, usual_reach(document));
        }
    }
    const std::span saved = std::span{links}.first(links.size() - document.links.size());
    saved_links = saved.size() - static_cast<std::size_t>(std::ranges::count_if(saved, is_stray));
    std::erase_if(links, is_stray);
    dead_saved_links_ = listed - saved_links;
    dead_links_ = saved_links + document.links.size() - links.size();
    if (!job.options.drop_links) {
        dead_links_ +=
            static_cast<std::size_t>(std::ranges::count(document.findings, "link-unattached", &Finding::rule));
    }
}

void Cargo::require_none_of(std::span<const Link> lost) const {
    if (lost.empty()) {
        return;
    }
    std::vector<std::string_view> holders;
    for (const FormatRow& row : format_rows()) {
        if (row.holds_links && row.write != nullptr) {
            holders.push_back(row.format == Format::godot ? ".tscn"
                                                          : row.extensions.substr(0, row.extensions.find(' ')));
        }
    }
    refuse(FailureKind::unsupported,
           "{} cannot hold {}{}, so routes would be lost; write one of {}, or give --drop-links to accept the loss",
           format_name_, link_text(lost.front()), lost.size() == 1 ? "" : fmt::format(" and {} more", lost.size() - 1),
           fmt::to_string(fmt::join(holders, ", ")));
}

void Cargo::leave_markers(Written& written) const {
    if (!markers.empty()) {
        written.left_behind.push_back(say("left behind {}, which {} cannot hold; the first is {}",
                                          count_text(markers.size(), "marker"), format_name_,
                                          in_quotes(markers.front().name)));
    }
}

void Cargo::leave_of_links(std::string_view what, bool (*has_it)(const Link&), Written& written) const {
    if (const auto count = static_cast<std::size_t>(std::ranges::count_if(links, has_it)); count != 0) {
        written.left_behind.push_back(
            say("left behind the {} of {}, which {} cannot hold", what, count_text(count, "link"), format_name_));
    }
}

void Cargo::leave_dead_links(bool keeps_sections, Written& written) const {
    if (const std::size_t count = dead_links_ + (keeps_sections ? 0 : dead_saved_links_); count != 0) {
        written.left_behind.push_back(
            say("left behind {} with an end off the mesh, which no route takes", count_text(count, "link")));
    }
}

bool has_penalty(const Link& link) {
    return link.penalty != 0;
}

bool has_labels(const Link& link) {
    return (link.layers != 1 && !link.is_seam) || link.surface.value_or(0) != 0 || link.id.value_or(0) != 0;
}

} // namespace navcheck
