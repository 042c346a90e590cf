#include "formats/gltf/yuka_merge.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace navcheck {
namespace {

/// Edge 3f + k ends at corner k of face f. A region has the number of one of its faces.
class RegionMerge {
public:
    RegionMerge(std::span<const Point> positions, std::span<const CornerTriple> faces)
        : positions_(positions), faces_(faces), edges_(3 * faces.size()), regions_(faces.size()) {
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            const std::size_t first = edge - edge % 3;
            edges_[edge] = {first + (edge + 1) % 3, first + (edge + 2) % 3, none, edge / 3};
            regions_[edge / 3] = first;
        }
        std::map<std::array<double, 6>, std::size_t> open;
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            const Point &from = tail(edge), &to = head(edge);
            if (const auto other = open.find({to.x, to.y, to.z, from.x, from.y, from.z}); other != open.end()) {
                edges_[edge].twin = other->second;
                edges_[other->second].twin = edge;
                order_.push_back(other->second);
                open.erase(other);
            } else {
                open.try_emplace({from.x, from.y, from.z, to.x, to.y, to.z}, edge);
            }
        }
        std::ranges::sort(order_, {}, [&](std::size_t edge) {
            const Point along = head(edge) - tail(edge);
            return std::pair{-dot(along, along), edge};
        });
    }

    std::optional<MergeFault> worst_fault() {
        for (const std::size_t edge : order_) {
            if (const bool is_own = region_of(edge) == region_of(edges_[edge].twin); !try_merge(edge)) {
                undo(edge);
            } else if (is_own) {
                return MergeFault{MergeFault::Kind::deletes, edge / 3};
            } else {
                keep(edge);
            }
        }
        return fault_of_slits();
    }

    /// It goes on as if each merge that makes a slit had failed, so that one pass finds many.
    std::set<std::uint32_t> tips() {
        std::set<std::uint32_t> found;
        for (const std::size_t edge : order_) {
            const bool passes = try_merge(edge);
            if (const std::size_t tip = passes ? slit_in(region_of(edge)) : none; tip != none) {
                found.insert(faces_[tip / 3][tip % 3]);
                undo(edge);
            } else {
                passes ? keep(edge) : undo(edge);
            }
        }
        return found;
    }

private:
    static constexpr std::size_t none = SIZE_MAX;
    struct Edge {
        std::size_t next = 0;
        std::size_t previous = 0;
        std::size_t twin = none;
        std::size_t region = 0;
    };

    [[nodiscard]] const Point& head(std::size_t edge) const { return positions_[faces_[edge / 3][edge % 3]]; }
    [[nodiscard]] const Point& tail(std::size_t edge) const { return positions_[faces_[edge / 3][(edge + 2) % 3]]; }
    [[nodiscard]] std::size_t region_of(std::size_t edge) const { return edges_[edge].region; }

    /// Positive for a turn to the left.
    [[nodiscard]] double turn_after(std::size_t edge) const {
        const Point &a = tail(edge), &b = head(edge), &c = head(edges_[edge].next);
        return (c.x - a.x) * (b.z - a.z) - (b.x - a.x) * (c.z - a.z);
    }

    /// The first edge round a region that passes a test.
    template <class Test>
    [[nodiscard]] std::size_t find_edge(std::size_t region, Test passes) const {
        std::size_t edge = regions_[region];
        for (std::size_t step = 0; step < edges_.size() && (step == 0 || edge != regions_[region]); ++step) {
            if (passes(edge)) {
                return edge;
            }
            edge = edges_[edge].next;
        }
        return none;
    }
    [[nodiscard]] std::size_t slit_in(std::size_t region) const {
        return find_edge(region, [&](std::size_t edge) {
            return turn_after(edge) == 0 && dot(head(edge) - tail(edge), head(edges_[edge].next) - head(edge)) < 0;
        });
    }

    void chain(std::size_t from, std::size_t to) {
        edges_[from].next = to;
        edges_[to].previous = from;
    }

    /// Takes an edge out, and says whether yuka accepts the region that is left.
    bool try_merge(std::size_t edge) {
        constexpr double flatness = 1e-3;
        const Edge own = edges_[edge];
        const Edge twin = edges_[own.twin];
        taken_ = {own, twin};
        chain(own.previous, twin.next);
        chain(twin.previous, own.next);
        regions_[own.region] = own.previous;
        const Point& origin = head(3 * own.region);
        const Point normal = cross_product(head(3 * own.region + 1) - origin, head(3 * own.region + 2) - origin);
        const double reach = flatness * length(normal);
        return find_edge(own.region, [&](std::size_t side) {
                   return turn_after(side) < 0 || std::abs(dot(normal, head(side) - origin)) > reach;
               }) == none;
    }

    void undo(std::size_t edge) {
        const auto [own, twin] = taken_;
        chain(own.previous, edge);
        chain(edge, own.next);
        chain(twin.previous, own.twin);
        chain(own.twin, twin.next);
        regions_[own.region] = edge;
    }

    void keep(std::size_t edge) {
        const std::size_t region = region_of(edge);
        owners_.unite(static_cast<std::uint32_t>(region), static_cast<std::uint32_t>(taken_[1].region));
        regions_[taken_[1].region] = none;
        static_cast<void>(find_edge(region, [&](std::size_t side) {
            edges_[side].region = region;
            return false;
        }));
    }

    std::optional<MergeFault> fault_of_slits() {
        DisjointSets islands{faces_.size()};
        for (const std::size_t edge : order_) {
            islands.unite(static_cast<std::uint32_t>(edge / 3), static_cast<std::uint32_t>(edges_[edge].twin / 3));
        }
        std::vector<std::pair<Point, std::uint32_t>> middles;
        std::set<std::uint32_t> slit;
        for (std::uint32_t region = 0; region < regions_.size(); ++region) {
            if (regions_[region] == none) {
                continue;
            }
            Point sum;
            double corners = 0;
            static_cast<void>(find_edge(region, [&](std::size_t edge) {
                sum = sum + head(edge);
                ++corners;
                return false;
            }));
            middles.emplace_back(sum * (1 / corners), islands.find(region));
            if (slit_in(region) != none) {
                slit.insert(owners_.find(region));
            }
        }
        std::optional<MergeFault> fault;
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            const auto face = static_cast<std::uint32_t>(edge / 3);
            if (!slit.contains(owners_.find(face))) {
                continue;
            }
            // A place just inside each corner stands for the face.
            const Point at = head(edge) * 0.98 + (tail(edge) + head(edge - edge % 3 + (edge + 1) % 3)) * 0.01;
            const auto distance = [&](const auto& middle) { return dot(middle.first - at, middle.first - at); };
            if (std::ranges::min_element(middles, {}, distance)->second != islands.find(face)) {
                return MergeFault{MergeFault::Kind::misleads, face};
            }
            fault = fault.value_or(MergeFault{MergeFault::Kind::hides, face});
        }
        return fault;
    }

    std::span<const Point> positions_;
    std::span<const CornerTriple> faces_;
    std::vector<Edge> edges_;
    /// An edge of each, or none once it is part of another.
    std::vector<std::size_t> regions_;
    DisjointSets owners_{faces_.size()};
    std::vector<std::size_t> order_;
    /// The edge that was taken out last, and its twin.
    std::array<Edge, 2> taken_{};
};

/// The corners round a vertex, in the order in which its faces list them. Empty unless they make one closed ring.
std::vector<std::uint32_t> ring_round(std::uint32_t vertex, const std::set<std::size_t>& fan,
                                      std::span<const CornerTriple> faces) {
    std::map<std::uint32_t, std::uint32_t> after;
    for (const std::size_t face : fan) {
        const auto at = static_cast<std::size_t>(std::ranges::find(faces[face], vertex) - faces[face].begin());
        after[faces[face][(at + 1) % 3]] = faces[face][(at + 2) % 3];
    }
    std::vector<std::uint32_t> ring;
    for (auto step = after.begin(); step != after.end();) {
        ring.push_back(step->first);
        const std::uint32_t next = step->second;
        after.erase(step);
        step = after.find(next);
        if (next == ring.front() && ring.size() == fan.size() && ring.size() >= 3) {
            return ring;
        }
    }
    return {};
}

std::size_t remove_vertices(const std::set<std::uint32_t>& vertices, std::span<const Point> plan,
                            std::vector<CornerTriple>& faces) {
    std::vector<std::set<std::size_t>> fans(plan.size());
    const auto enter = [&](std::size_t face) {
        std::ranges::for_each(faces[face], [&](std::uint32_t corner) { fans[corner].insert(face); });
    };
    for (std::size_t face = 0; face < faces.size(); ++face) {
        enter(face);
    }
    constexpr CornerTriple gone{UINT32_MAX, 0, 0};
    std::size_t removed = 0;
    for (const std::uint32_t vertex : vertices) {
        const std::vector<std::uint32_t> ring = ring_round(vertex, fans[vertex], faces);
        if (ring.empty()) {
            continue;
        }
        for (const std::size_t face : std::exchange(fans[vertex], {})) {
            std::ranges::for_each(std::exchange(faces[face], gone),
                                  [&](std::uint32_t corner) { fans[corner].erase(face); });
        }
        std::vector<Point> outline(ring.size());
        std::ranges::transform(ring, outline.begin(), [&](std::uint32_t corner) { return plan[corner]; });
        for (const auto& [a, b, c] : triangulate(outline)) {
            faces.push_back({ring[a], ring[b], ring[c]});
            enter(faces.size() - 1);
        }
        ++removed;
    }
    std::erase(faces, gone);
    return removed;
}

} // namespace

std::vector<CornerTriple> triples_of(std::span<const std::uint32_t> corners) {
    std::vector<CornerTriple> faces(corners.size() / 3);
    for (std::size_t corner = 0; corner < 3 * faces.size(); ++corner) {
        faces[corner / 3][corner % 3] = corners[corner];
    }
    return faces;
}

std::optional<MergeFault> find_merge_fault(std::span<const Point> positions, std::span<const CornerTriple> faces) {
    return faces.size() > most_faces_for_yuka ? std::nullopt : RegionMerge{positions, faces}.worst_fault();
}

std::size_t remove_slit_tips(std::span<const Point> positions, std::span<const Point> plan,
                             std::vector<CornerTriple>& faces) {
    std::size_t total = 0;
    for (std::size_t removed = 1; removed != 0 && faces.size() <= most_faces_for_yuka; total += removed) {
        removed = remove_vertices(RegionMerge{positions, faces}.tips(), plan, faces);
    }
    return total;
}

} // namespace navcheck
