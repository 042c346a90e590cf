#include "base/refusal.hpp"
#include "formats/detour/detail_mesh.hpp"
#include "formats/detour/tiling.hpp"
#include "geometry/plane.hpp"
#include "navmesh/link_text.hpp"

#include <boost/container/static_vector.hpp>

#include <algorithm>
#include <cmath>

namespace navcheck::tiling {
namespace {

/// Any flags but 0, which would hide a polygon from the default filter.
constexpr std::uint16_t walkable_flags = 1;

class TileBuilder {
public:
    TileBuilder(const Job& job, const TileFrame& frame, std::span<const Piece> pieces,
                std::span<const std::uint32_t> links)
        : job_(job), mesh_(job.mesh), frame_(frame), pieces_(pieces), links_(links) {}

    std::optional<MadeTile> build() {
        if (!plan_fans()) {
            return std::nullopt;
        }
        std::vector<std::tuple<std::size_t, std::size_t, Sides>> blades;
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            const Piece& piece = pieces_[index];
            const auto fan = fans_.find(index);
            Sides sides;
            for (std::size_t k = 0; k < piece.size; ++k) {
                const std::size_t corner = k + (fan == fans_.end() ? 0 : fan->second.hub);
                sides.push_back({vertex_at(piece, corner), neighbour_at(piece[corner])});
            }
            add_polygon(index, 0, fan == fans_.end() ? sides : blade_of(sides, index, 0));
            for (std::size_t k = 1; fan != fans_.end() && k < fan->second.blades; ++k) {
                blades.emplace_back(index, k, blade_of(sides, index, k));
            }
        }
        for (const auto& [piece, blade, sides] : blades) {
            add_polygon(piece, blade, sides);
        }
        fill_in_header();
        tile_.build_tree();
        tile_.link_slots = tile_.slots_for_ground();
        std::ranges::for_each(links_, [&](std::uint32_t link) { add_connection(link); });
        return MadeTile{std::move(tile_), std::move(faces_), std::move(ground_faces_), std::move(stored_links_)};
    }

private:
    struct Side {
        std::uint16_t vertex = 0;
        /// As the tile stores it.
        std::uint16_t neighbour = 0;
    };
    using Sides = boost::container::static_vector<Side, usual_most_corners + 4>;

    /// Its first blade takes the piece's own number.
    struct Fan {
        std::size_t hub = 0;
        /// How many of the sides that do not touch the hub each blade has. The last may have fewer.
        std::size_t width = 1;
        std::size_t blades = 0;
        std::size_t second_blade = 0;
    };

    /// The heights of one polygon, and the ground's face at its middle.
    struct Detail {
        std::vector<Float3> own_vertices;
        std::vector<TileDetailTriangle> triangles;
        FaceId face;
    };

    /// The two sides of a step have vertices of their own.
    std::uint16_t vertex_at(const Piece& piece, std::size_t k) {
        const bool is_of_mesh = piece[k].edge && piece[k + piece.size - 1].edge;
        const std::array at = job_.world(piece[k].at);
        const auto [found, is_new] = numbers_.try_emplace(
            is_of_mesh ? Key{mesh_.start(next(piece[k].edge)), {static_cast<float>(piece[k].at.z)}} : Key{{}, at},
            numbers_.size());
        if (numbers_.size() + 2 * links_.size() > most_tile_vertices) {
            refuse(FailureKind::limit,
                   "a Detour tile holds at most {} vertices, and one needs more; give a smaller --tile-size",
                   most_tile_vertices);
        }
        if (is_new) {
            tile_.vertices.push_back(at);
        }
        return static_cast<std::uint16_t>(found->second);
    }

    [[nodiscard]] std::uint16_t neighbour_at(const Piece::Corner& corner) const {
        if (!corner.edge) {
            return portal_bit | static_cast<std::uint16_t>(corner.border);
        }
        const HalfEdgeId twin = mesh_.twin(corner.edge);
        if (!twin) {
            return 0;
        }
        const std::size_t index = find_piece(job_, pieces_, twin).value();
        const auto fan = fans_.find(index);
        if (fan == fans_.end()) {
            return static_cast<std::uint16_t>(index + 1);
        }
        std::size_t k = 0;
        while (pieces_[index][fan->second.hub + k].edge != twin) {
            ++k;
        }
        return blade_neighbour(index,
                               (std::clamp<std::size_t>(k, 1, pieces_[index].size - 2U) - 1) / fan->second.width);
    }

    /// A piece with too many corners or heights is cut in two. If that is not enough, or widening has made a dent in
    /// it, it becomes a fan of triangles. False if even one of those has too many heights.
    bool plan_fans() {
        std::size_t count = pieces_.size();
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            const Piece& piece = pieces_[index];
            const std::optional<std::size_t> dent = dent_of(piece);
            const std::size_t far_sides = piece.size - 2U;
            const std::size_t half = (far_sides + 1) / 2;
            Fan fan{dent.value_or(0), dent ? 1 : piece.size > usual_most_corners ? half : far_sides, 0, count};
            for (; job_.ground != nullptr && !plan_details(piece, fan); fan.width = fan.width > half ? half : 1) {
                if (fan.width == 1) {
                    return false;
                }
            }
            fan.blades = (far_sides + fan.width - 1) / fan.width;
            if (fan.blades > 1) {
                fans_[index] = fan;
                count += fan.blades - 1;
            }
        }
        if (count + links_.size() > most_tile_polygons) {
            refuse(FailureKind::limit,
                   "a Detour tile holds at most {} polygons, and one needs more; give a smaller --tile-size",
                   most_tile_polygons);
        }
        return true;
    }

    /// Adds the next piece's entry to `details_`, if all its blades fit.
    bool plan_details(const Piece& piece, const Fan& fan) {
        const Relief relief = job_.ground->under(piece.face);
        std::vector<Detail> blades;
        for (std::size_t first = 1; first + 1 < piece.size; first += fan.width) {
            std::vector corners{mirrored(piece[fan.hub].at)};
            Point sum = corners.front();
            for (std::size_t k = first; k <= first + fan.width && k < piece.size; ++k) {
                sum = sum + corners.emplace_back(mirrored(piece[fan.hub + k].at));
            }
            const std::optional<HeightField> field = relief.detail_over(corners);
            if (!field) {
                return false;
            }
            blades.push_back(
                {{}, detail_triangles_of(*field), relief.face_at(sum * (1 / static_cast<double>(corners.size())))});
            std::ranges::transform(field->points().subspan(corners.size()),
                                   std::back_inserter(blades.back().own_vertices),
                                   [&](const Point& at) { return job_.world(mirrored(at)); });
        }
        details_.push_back(std::move(blades));
        return true;
    }

    static std::optional<std::size_t> dent_of(const Piece& piece) {
        for (std::size_t k = 1; piece.size > 3 && k <= piece.size; ++k) {
            if (leftward(from_above(piece[k].at - piece[k - 1].at), from_above(piece[k + 1].at - piece[k].at)) > 0) {
                return k;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::uint16_t blade_neighbour(std::size_t piece, std::size_t k) const {
        return static_cast<std::uint16_t>(k == 0 ? piece + 1 : fans_.at(piece).second_blade + k);
    }

    /// The sides start at the hub.
    [[nodiscard]] Sides blade_of(const Sides& sides, std::size_t piece, std::size_t k) const {
        const Fan& fan = fans_.at(piece);
        Sides blade{sides[0]};
        for (std::size_t side = 1 + k * fan.width; side < sides.size() && blade.size() < fan.width + 2; ++side) {
            blade.push_back(sides[side]);
        }
        if (k != 0) {
            blade.front().neighbour = blade_neighbour(piece, k - 1);
        }
        if (k + 1 != fan.blades) {
            blade.back().neighbour = blade_neighbour(piece, k + 1);
        }
        return blade;
    }

    [[nodiscard]] std::int32_t attribute_up_to(FaceId face, FaceAttribute attribute, std::int32_t fallback,
                                               std::int32_t most) const {
        const std::int32_t value = mesh_.attribute(face, attribute).value_or(fallback);
        if (const bool is_area = attribute == FaceAttribute::surface_type; value < 0 || value > most) {
            refuse(FailureKind::unsupported, "{} has {} {}, and Detour's {} are 0 to {}", face,
                   is_area                              ? "surface type"
                   : attribute == FaceAttribute::layers ? "the layers"
                                                        : "user data",
                   value, is_area ? "areas" : "flags", most);
        }
        return value;
    }

    void add_polygon(std::size_t piece, std::size_t blade, const Sides& sides) {
        const FaceId face = pieces_[piece].face;
        faces_.push_back(face);
        TilePolygon& polygon = tile_.polygons.emplace_back();
        polygon.size = static_cast<std::uint8_t>(sides.size());
        polygon.area_and_type =
            static_cast<std::uint8_t>(attribute_up_to(face, FaceAttribute::surface_type, 0, highest_area));
        const bool takes_user_data = job_.options.user_data_is_flags && !mesh_.attribute(face, FaceAttribute::layers);
        polygon.flags = static_cast<std::uint16_t>(attribute_up_to(
            face, takes_user_data ? FaceAttribute::user_data : FaceAttribute::layers, walkable_flags, UINT16_MAX));
        std::ranges::transform(sides, std::back_inserter(polygon.corners), &Side::vertex);
        std::ranges::transform(sides, std::back_inserter(polygon.neighbours), &Side::neighbour);
        if (job_.ground != nullptr) {
            const Detail& detail = details_[piece][blade];
            ground_faces_.push_back(detail.face);
            tile_.add_detail(detail.own_vertices, detail.triangles);
            return;
        }
        ground_faces_.push_back(face);
        boost::container::small_vector<TileDetailTriangle, usual_most_corners> fan;
        for (std::uint8_t k = 2; k < polygon.size; ++k) {
            const unsigned on_outline = (k == 2 ? 1U : 0U) | 1U << 2U | (k + 1 == polygon.size ? 1U << 4U : 0U);
            fan.push_back({0, static_cast<std::uint8_t>(k - 1), k, static_cast<std::uint8_t>(on_outline)});
        }
        tile_.add_detail({}, {fan.data(), fan.size()});
    }

    void fill_in_header() {
        tile_.x = frame_.cell.x;
        tile_.y = frame_.cell.y;
        tile_.agent_height = job_.scaled(job_.options.agent.height_or_default());
        tile_.agent_radius = job_.scaled(job_.options.agent.radius_or_default());
        tile_.climb = job_.scaled(frame_.climb);
        std::vector<Float3> points = tile_.vertices;
        points.insert(points.end(), tile_.detail_vertices.begin(), tile_.detail_vertices.end());
        float widest = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto [lowest, highest] = std::ranges::minmax(points, {}, [&](const Float3& at) { return at[axis]; });
            // An end point on the very edge of a tile would count as outside it.
            const float margin = job_.scaled(4) + std::max(std::abs(lowest[axis]), std::abs(highest[axis])) / 100'000;
            tile_.low[axis] = lowest[axis] - margin;
            tile_.high[axis] = highest[axis] + margin;
            if (const Cell cell = frame_.cell; frame_.grid && axis != 1) {
                tile_.low[axis] = job_.world(frame_.grid->corner(cell))[axis];
                tile_.high[axis] = job_.world(frame_.grid->corner({cell.x + 1, cell.y + 1}))[axis];
            }
            widest = std::max(widest, tile_.high[axis] - tile_.low[axis]);
        }
        tile_.tree_scale = 1 / (widest / 65'000);
    }

    void add_connection(std::uint32_t number) {
        const Link& link = job_.links[number];
        const Float3 from = job_.world(mirrored(link.from.at));
        const Float3 to = job_.world(mirrored(link.to.at));
        // Each end takes two slots of the tile that it lies in, and a far end one of the start's as well.
        tile_.link_slots += 4;
        if (tile_.side_of(from) != own_cell) {
            return;
        }
        if (link.layers > UINT16_MAX || link.surface.value_or(0) < 0 || link.surface > highest_area) {
            refuse(FailureKind::unsupported,
                   "{} has layers past the 16th, or a surface type outside 0 to {}, which Detour cannot hold",
                   link_text(link), highest_area);
        }
        stored_links_.push_back(number);
        tile_.add_connection(
            {from, to, job_.scaled(std::max(link.radius, 2.0)), 0, static_cast<std::uint8_t>(link.both_ways ? 1 : 0),
             tile_.side_of(to), link.id.value_or(number)},
            static_cast<std::uint16_t>(link.layers), static_cast<std::uint8_t>(link.surface.value_or(0)));
    }

    /// A vertex of the mesh and a height, or a place on a border.
    using Key = std::pair<VertexId, Float3>;

    const Job& job_;
    const HalfEdgeMesh& mesh_;
    const TileFrame& frame_;
    std::span<const Piece> pieces_;
    std::span<const std::uint32_t> links_;
    std::map<std::size_t, Fan> fans_;
    std::map<Key, std::size_t> numbers_;
    std::vector<FaceId> faces_;
    std::vector<FaceId> ground_faces_;
    /// For each blade of each piece, if the heights are not those of the corners.
    std::vector<std::vector<Detail>> details_;
    std::vector<std::uint32_t> stored_links_;
    TileData tile_;
};

} // namespace

Float3 Job::world(const Point& at) const {
    const Point moved = at - mirrored(options.offset);
    const auto number = [&](double value) {
        return static_cast<float>(std::clamp(value / options.scale, -1e30, 1e30)) + 0.0F;
    };
    return {number(moved.x), number(moved.z), number(moved.y)};
}

std::optional<MadeTile> create_tile(const Job& job, const TileFrame& frame, std::span<const Piece> pieces,
                                    std::span<const std::uint32_t> links) {
    return TileBuilder{job, frame, pieces, links}.build();
}

} // namespace navcheck::tiling
