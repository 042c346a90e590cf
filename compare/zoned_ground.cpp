#include "compare/zoned_ground.hpp"
#include "navmesh/islands.hpp"
#include "navmesh/topology.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include <set>

namespace navcheck::compare {
namespace {

/// True when a door runs through a polygon or along it, seen from above.
bool meets(const Border& door, Corners corners) {
    const double span = length_from_above(door[1] - door[0]);
    double first = 0;
    double last = 1;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Point edge = corners[(k + 1) % corners.size()] - corners[k];
        const auto outside_by = [&](const Point& end) {
            return cross_product(edge, end - corners[k]).z - hairline * length_from_above(edge);
        };
        const double at_start = outside_by(door[0]);
        const double at_end = outside_by(door[1]);
        if (at_start > 0 && at_end > 0) {
            return false;
        }
        first = at_start > 0 ? std::max(first, at_start / (at_start - at_end)) : first;
        last = at_end > 0 ? std::min(last, at_start / (at_start - at_end)) : last;
    }
    return (last - first) * span > 0;
}

void cut_along(const Border& door, std::vector<Polygon>& parts, Work& work) {
    const auto& [from, to] = door;
    const HalfSpace side{from, Point{from.y - to.y, to.x - from.x} * (1 / length_from_above(to - from))};
    for (std::size_t index = parts.size(); index-- > 0;) {
        work.spend();
        if (Polygon kept = parts[index]; meets(door, corners_of(kept))) {
            if (Polygon other = split_off(kept, side); !kept.empty() && !other.empty()) {
                parts[index] = std::move(kept);
                parts.push_back(std::move(other));
            }
        }
    }
}

} // namespace

ZonedGround::ZonedGround(const Version& version, const std::optional<Agent>& agent, Work& work)
    : version_(version), plates_(version.mesh, Plates::Taking::ground), zones_(plates_.size()) {
    if (!agent || version.mesh.face_count() == 0) {
        return;
    }
    if (agent->radius > 0) {
        zone_by_regions(*agent, work);
    } else {
        zone_by_islands();
    }
    if (!links_.empty()) {
        join_zones_by_links();
    }
}

void ZonedGround::zone_by_islands() {
    const Islands islands = find_islands(version_.mesh, version_.links);
    zone_count_ = islands.count;
    std::ranges::transform(islands.of_face, zones_.begin(), [](std::uint32_t island) { return ZoneId{island}; });
    for (const Link& link : version_.connections) {
        links_.push_back({link, zones_[link.from.face.index()], zones_[link.to.face.index()]});
    }
}

void ZonedGround::zone_by_regions(const Agent& agent, Work& work) {
    const AgentRegions regions{detail::MeshAccess::view(version_.mesh, version_.links), agent};
    const auto zone_at = [&](const GroundPoint& point) { return ZoneId{regions.region_at(point).index()}; };
    narrow_doors_.assign(regions.narrow_doors().begin(), regions.narrow_doors().end());
    cut_at_doors(narrow_doors_, work);
    zone_count_ = regions.count();
    zones_.resize(plates_.size());
    for (const PlateId plate : plates_.all()) {
        zones_[plate.index()] = zone_at({plates_.face(plate), mean_of(plates_.corners(plate))});
    }
    for (const Link& link : regions.usable(version_.connections)) {
        if (const ZoneLink zoned{link, zone_at(link.from), zone_at(link.to)}; zoned.from && zoned.to) {
            links_.push_back(zoned);
        }
    }
}

void ZonedGround::cut_at_doors(std::span<const Passage> doors, Work& work) {
    // Spreading from a wall through connections keeps a door on its own storey.
    std::vector<const Passage*> last_seen_by(version_.mesh.face_count());
    std::vector<FaceId> waiting;
    for (const Passage& door : doors) {
        const Border line{door.walls[0].at, door.walls[1].at};
        const auto reach = [&](FaceId face) {
            work.spend();
            if (std::exchange(last_seen_by[face.index()], &door) != &door &&
                meets(line, plates_.corners(PlateId{face.index()}))) {
                doors_.emplace(face, line);
                waiting.push_back(face);
            }
        };
        for (reach(door.walls[0].face); !waiting.empty();) {
            const FaceId face = waiting.back();
            waiting.pop_back();
            for (const HalfEdgeId edge : half_edges(face)) {
                if (const HalfEdgeId twin = version_.links.twin(edge)) {
                    reach(face_of(twin));
                }
            }
        }
    }
    for (auto door = doors_.begin(); door != doors_.end();) {
        const FaceId face = door->first;
        const Facet whole = plates_.corners(PlateId{face.index()});
        std::vector<Polygon> parts{{whole.begin(), whole.end()}};
        for (; door != doors_.end() && door->first == face; ++door) {
            cut_along(door->second, parts, work);
        }
        if (parts.size() > 1) {
            plates_.remove(PlateId{face.index()});
            std::ranges::for_each(parts, [&](const Polygon& part) { plates_.add(face, corners_of(part)); });
        }
    }
}

void ZonedGround::join_zones_by_links() {
    std::vector<std::pair<std::size_t, std::size_t>> steps;
    std::ranges::transform(links_, std::back_inserter(steps), [](const ZoneLink& link) {
        return std::pair<std::size_t, std::size_t>{link.from.index(), link.to.index()};
    });
    const boost::compressed_sparse_row_graph<> graph{boost::edges_are_unsorted_multi_pass, steps.begin(), steps.end(),
                                                     zone_count_};
    std::vector<std::size_t> joined(zone_count_);
    zone_count_ = boost::strong_components(
        graph, boost::make_iterator_property_map(joined.begin(), get(boost::vertex_index, graph)));
    const auto rename = [&](ZoneId& zone) { zone = zone ? ZoneId{joined[zone.index()]} : zone; };
    std::ranges::for_each(zones_, rename);
    for (ZoneLink& link : links_) {
        rename(link.from);
        rename(link.to);
    }
    std::ranges::stable_sort(links_, {}, &ZoneLink::from);
    std::ranges::copy_if(links_, std::back_inserter(exits_), [](const ZoneLink& link) { return link.from != link.to; });
}

std::int64_t ZonedGround::surface(PlateId plate) const {
    const std::optional<std::int32_t> type = version_.mesh.attribute(plates_.face(plate), FaceAttribute::surface_type);
    const auto renumbered = type ? version_.renumbered_surfaces.find(*type) : version_.renumbered_surfaces.end();
    return renumbered != version_.renumbered_surfaces.end() ? renumbered->second : type.value_or(0);
}

bool ZonedGround::leads(ZoneId from, ZoneId to, Work& work) const {
    std::set<ZoneId> seen{from};
    for (std::vector<ZoneId> waiting{from}; !waiting.empty() && !seen.contains(to);) {
        const ZoneId zone = waiting.back();
        waiting.pop_back();
        for (const ZoneLink& link : exits_of(zone)) {
            work.spend();
            // Tarjan's algorithm numbers a zone after all that it leads to.
            if (link.to >= to && seen.insert(link.to).second) {
                waiting.push_back(link.to);
            }
        }
    }
    return seen.contains(to);
}

bool ZonedGround::is_wall(FaceId face, const Border& line) const {
    const auto is_along_wall = [&](HalfEdgeId edge) {
        return !version_.links.twin(edge) && is_on_line(line[0], line[1], to_point(version_.mesh.corner(edge)),
                                                        to_point(version_.mesh.corner(next(edge))));
    };
    return std::ranges::any_of(half_edges(face), is_along_wall);
}

bool ZonedGround::is_barred(FaceId face, const Border& line) const {
    const auto [first, last] = doors_.equal_range(face);
    return is_wall(face, line) || std::any_of(first, last, [&](const auto& door) {
               return is_on_line(line[0], line[1], door.second[0], door.second[1]);
           });
}

} // namespace navcheck::compare
