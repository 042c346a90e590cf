// Detour links what it can and drops the rest without a word, so its links are read back and held against the mesh.

#include "base/disjoint_sets.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "formats/detour/tiling.hpp"
#include "navmesh/face_search.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace navcheck::tiling {
namespace {

class LoadedTiles {
public:
    LoadedTiles(const Job& job, const DetourTiles& set) : job_(job), set_(set), firsts_{0} {
        const dtNavMeshParams layout = layout_of(set);
        bool is_loaded = dtStatusSucceed(loaded_.init(&layout));
        for (const DetourTile& tile : set.tiles) {
            std::vector<unsigned char>& copy = copies_.emplace_back(tile.bytes.begin(), tile.bytes.end());
            is_loaded = is_loaded &&
                        dtStatusSucceed(loaded_.addTile(copy.data(), static_cast<int>(copy.size()), 0, 0, nullptr));
            firsts_.push_back(firsts_.back() + static_cast<std::uint32_t>(tile.faces.size()));
        }
        if (!is_loaded) {
            refuse(FailureKind::unsupported, "Detour does not load the tiles");
        }
    }

    void require_attached() const {
        std::vector<unsigned> attached_ends(job_.links.size());
        for (std::uint32_t index = 0; index < set_.tiles.size(); ++index) {
            const dtMeshTile& tile = tile_at(index);
            for (const dtOffMeshConnection& stored :
                 std::span{tile.offMeshCons, static_cast<std::size_t>(tile.header->offMeshConCount)}) {
                for_each_link(index, stored.poly, [&](const dtLink& link, FaceId face, std::uint32_t /*number*/) {
                    const Point& end =
                        link.edge == 0 ? job_.links[stored.userId].from.at : job_.links[stored.userId].to.at;
                    attached_ends[stored.userId] +=
                        std::abs(height_at(job_.mesh.triangle(face), end) - end.z) <= 1 ? 1U : 0U;
                });
            }
        }
        for (std::size_t index = 0; index < job_.links.size(); ++index) {
            if (attached_ends[index] != 2) {
                refuse(FailureKind::unsupported,
                       "Detour does not attach the off-mesh connection from {} to {} to its floors; move its ends away "
                       "from edges, or lower --max-step",
                       job_.links[index].from.at, job_.links[index].to.at);
            }
        }
    }

    /// Borders run through faces, so a true link across one joins two parts of one face. Returns the faces of the rest.
    [[nodiscard]] std::set<std::pair<FaceId, FaceId>> require_joined() const {
        DisjointSets joined{firsts_.back()};
        std::set<std::pair<std::uint32_t, std::uint32_t>> crossings;
        std::set<std::pair<FaceId, FaceId>> strays;
        for_each_polygon([&](std::uint32_t tile, std::uint32_t polygon, FaceId face) {
            const std::uint32_t own = firsts_[tile] + polygon;
            for_each_link(tile, polygon, [&](const dtLink& link, FaceId other, std::uint32_t number) {
                const bool is_inside = link.side == 0xff;
                if (!is_inside && other != face) {
                    strays.emplace(std::min(face, other), std::max(face, other));
                } else if (is_inside || crossings.contains({number, own})) {
                    joined.unite(own, number);
                } else {
                    crossings.emplace(own, number);
                }
            });
        });
        std::vector<std::optional<std::uint32_t>> roots(job_.mesh.face_count());
        for_each_polygon([&](std::uint32_t tile, std::uint32_t polygon, FaceId face) {
            const std::uint32_t root = joined.find(firsts_[tile] + polygon);
            if (std::exchange(roots[face.index()], root).value_or(root) != root) {
                refuse(FailureKind::unsupported,
                       "Detour does not link the tiles that {} at {} lies in; give a larger --tile-size or --scale",
                       face, centre(job_.mesh.triangle(face)));
            }
        });
        return strays;
    }

private:
    /// Tiles take their slots in the order of loading.
    [[nodiscard]] const dtMeshTile& tile_at(std::uint32_t index) const {
        return *loaded_.getTile(static_cast<int>(index));
    }

    template <class Visit>
    void for_each_polygon(Visit visit) const {
        for (std::uint32_t tile = 0; tile < set_.tiles.size(); ++tile) {
            for (std::uint32_t polygon = 0; polygon < set_.tiles[tile].faces.size(); ++polygon) {
                visit(tile, polygon, set_.tiles[tile].faces[polygon]);
            }
        }
    }

    /// Only those that lead to ground, each with its face and its polygon's number through all tiles.
    template <class Visit>
    void for_each_link(std::uint32_t index, std::uint32_t polygon, Visit visit) const {
        const dtMeshTile& tile = tile_at(index);
        for (unsigned at = tile.polys[polygon].firstLink; at != DT_NULL_LINK; at = tile.links[at].next) {
            const unsigned far_tile = loaded_.decodePolyIdTile(tile.links[at].ref);
            const unsigned far_polygon = loaded_.decodePolyIdPoly(tile.links[at].ref);
            if (const std::vector<FaceId>& faces = set_.tiles[far_tile].faces; far_polygon < faces.size()) {
                visit(tile.links[at], faces[far_polygon], firsts_[far_tile] + far_polygon);
            }
        }
    }

    const Job& job_;
    const DetourTiles& set_;
    std::vector<std::uint32_t> firsts_;
    std::vector<std::vector<unsigned char>> copies_;
    dtNavMesh loaded_;
};

} // namespace

dtNavMeshParams layout_of(const DetourTiles& set) {
    return {
        {set.origin[0], set.origin[1], set.origin[2]}, set.tile_size, set.tile_size, set.max_tiles, set.max_polygons};
}

void prove_links(const Job& job, DetourTiles& set) {
    const LoadedTiles loaded{job, set};
    loaded.require_attached();
    if (const std::set<std::pair<FaceId, FaceId>> strays = loaded.require_joined(); !strays.empty()) {
        const auto [face, other] = *strays.begin();
        set.notes.push_back(say("Detour also links {} that the mesh does not connect, since they overlap at one height "
                                "on the border of a tile; the first are {} and {}, at {}",
                                strays.size() == 1 ? "2 faces" : fmt::format("{} pairs of faces", strays.size()),
                                face.index(), other.index(), centre(job.mesh.triangle(face))));
    }
}

} // namespace navcheck::tiling
