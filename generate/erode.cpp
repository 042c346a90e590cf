// The outline is a line across each cell in which the ground ends, as in marching squares. Each node learns of the
// nearest such line from its neighbours, as in Danielsson's distance mapping (1980), so distances are true ones at any
// angle, and never reach another storey.

#include "generate/lattice.hpp"
#include "geometry/vectors.hpp"

#include <deque>
#include <map>

namespace navcheck::generate {
namespace {

struct Chord {
    Vec start;
    Vec end;

    [[nodiscard]] double distance_to(const Vec& point) const { return std::sqrt(squared_distance(point, start, end)); }
};

double reach_of(const Lattice& lattice, NodeId node, Heading heading) {
    const Mark* const mark = lattice.mark(node, heading);
    return mark != nullptr ? mark->distance : 0;
}

/// The height of a node's ground some way along one of its links, or towards its end.
double height_along(const Lattice& lattice, NodeId node, Heading heading, double distance) {
    const Mark* const mark = lattice.mark(node, heading);
    const NodeId next = lattice.neighbour(node, heading);
    const auto between = [&](double from, double from_z, double to, double to_z) {
        return to > from ? from_z + (to_z - from_z) * (distance - from) / (to - from) : from_z;
    };
    if (mark != nullptr && distance <= mark->distance) {
        return between(0, lattice[node].z, mark->distance, mark->z);
    }
    if (!next || (mark != nullptr && mark->kind == Mark::Kind::step)) {
        return lattice.plane_at(node, lattice.at(node) + unit(heading) * distance);
    }
    return between(mark != nullptr ? mark->distance : 0, mark != nullptr ? mark->z : lattice[node].z,
                   lattice.spacing(node, heading), lattice[next].z);
}

void end_at(Lattice& lattice, NodeId node, Heading heading, double distance) {
    lattice.set_mark(node, heading, {Mark::Kind::end, distance, height_along(lattice, node, heading, distance)});
    lattice[node].neighbours[heading] = {};
}

/// A cell holds each of its corners once, so links that wind round it like a stair are cut.
void cut_spirals(Lattice& lattice) {
    for (bool has_cut = true; std::exchange(has_cut, false);) {
        lattice.for_each_open_chain([&](const Chain& chain) {
            const Heading heading = chain.corner(3);
            if (const NodeId fifth = chain.size == 4 ? lattice.neighbour(chain.last(), heading) : NodeId{}) {
                end_at(lattice, chain.last(), heading, 0);
                end_at(lattice, fifth, opposite(heading), 0);
                has_cut = true;
            }
        });
    }
}

class Eroder {
public:
    Eroder(Lattice& lattice, double radius)
        : lattice_(lattice), radius_(radius), nearest_(lattice.node_ids().size(), none),
          distances_(nearest_.size(), std::numeric_limits<double>::infinity()) {}

    void add_outline() {
        lattice_.for_each_open_chain([&](const Chain& chain) {
            const std::array ends{std::pair{chain.nodes[0], chain.way_back()},
                                  std::pair{chain.last(), chain.corner(chain.size - 1)}};
            const auto point = [&](std::size_t k) {
                return lattice_.at(ends[k].first) +
                       unit(ends[k].second) * reach_of(lattice_, ends[k].first, ends[k].second);
            };
            const std::uint32_t chord = add_chord({point(0), point(1)}, std::span{chain.nodes}.first(chain.size));
            for (const auto& end : ends) {
                at_ends_.emplace(end, chord);
            }
            // With ground round it on both sides, what stands on this one line would leave a hole with no area.
            const std::optional<Chain> beside =
                chain.size == 4 ? lattice_.chain_from(chain.last(), turned(chain.first_corner, 2)) : std::nullopt;
            if (beside && beside->size == 4 && beside->last() == chain.nodes[0]) {
                const bool first_is_nearer = reach_of(lattice_, ends[0].first, ends[0].second) <=
                                             reach_of(lattice_, ends[1].first, ends[1].second);
                add_post(first_is_nearer ? chain.nodes[0] : chain.last());
            }
        });
    }

    /// A pole that no line meets takes its cell.
    void add_unseen(Column column, const Triangle& corners) {
        const auto [bottom, top] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
        lattice_.for_each_near(column, bottom - lattice_.scenery.headroom, top, [&](NodeId node) {
            const std::optional<Chain> chain = lattice_.chain_from(node, north);
            const auto is_in_the_way = [&](NodeId corner) {
                return top > lattice_[corner].z + lattice_.scenery.step &&
                       bottom < lattice_[corner].z + lattice_.scenery.headroom;
            };
            if (chain && chain->is_closed && std::ranges::all_of(chain->nodes, is_in_the_way)) {
                std::ranges::for_each(chain->nodes, [&](NodeId corner) { add_post(corner); });
            }
        });
    }

    void spread() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const NodeId node = waiting_.front();
            for (const NodeId next : lattice_[node].neighbours) {
                if (next && distance_of(node) < radius_ + lattice_.scenery.cell / 2) {
                    offer(next, nearest_[node.index()]);
                }
            }
        }
    }

    void cut_back() {
        for (const NodeId node : lattice_.node_ids()) {
            lattice_[node].is_removed = distance_of(node) < radius_;
        }
        for (const NodeId node : lattice_.node_ids()) {
            if (nearest_[node.index()] != none && !lattice_[node].is_removed) {
                for (const Heading heading : headings) {
                    if (const NodeId next = lattice_.neighbour(node, heading); !next || lattice_[next].is_removed) {
                        end_at(lattice_, node, heading, free_distance(node, heading));
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    [[nodiscard]] double distance_of(NodeId node) const { return distances_[node.index()]; }

    void offer(NodeId node, std::uint32_t chord) {
        if (nearest_[node.index()] == chord) {
            return;
        }
        if (const double distance = chords_[chord].distance_to(lattice_.at(node));
            distance < distance_of(node) - 1e-9) {
            nearest_[node.index()] = chord;
            distances_[node.index()] = distance;
            waiting_.push_back(node);
        }
    }

    std::uint32_t add_chord(const Chord& chord, std::span<const NodeId> beside) {
        const auto number = static_cast<std::uint32_t>(chords_.size());
        chords_.push_back(chord);
        std::ranges::for_each(beside, [&](NodeId node) { offer(node, number); });
        return number;
    }

    void add_post(NodeId node) { add_chord({lattice_.at(node), lattice_.at(node)}, std::array{node}); }

    /// How far the agent gets from a node, to the nearest unit.
    [[nodiscard]] double free_distance(NodeId node, Heading heading) const {
        const NodeId next = lattice_.neighbour(node, heading);
        const auto [first_end, last_end] = at_ends_.equal_range({node, heading});
        const auto fits = [&](double distance) {
            const Vec point = lattice_.at(node) + unit(heading) * distance;
            const auto is_clear_of = [&](std::uint32_t chord) { return chords_[chord].distance_to(point) >= radius_; };
            return is_clear_of(nearest_[node.index()]) && (!next || is_clear_of(nearest_[next.index()])) &&
                   std::all_of(first_end, last_end, [&](const auto& entry) { return is_clear_of(entry.second); });
        };
        double free = 0;
        for (double blocked = next ? lattice_.spacing(node, heading) : reach_of(lattice_, node, heading);
             blocked - free > 0.1;) {
            const double middle = (free + blocked) / 2;
            if (fits(middle)) {
                free = middle;
            } else {
                blocked = middle;
            }
        }
        return std::max(0.0, std::min(std::round(free), lattice_.spacing(node, heading) - 1));
    }

    Lattice& lattice_;
    double radius_;
    std::vector<Chord> chords_;
    /// For each node.
    std::vector<std::uint32_t> nearest_;
    std::vector<double> distances_;
    /// The chords that meet at each end.
    std::multimap<std::pair<NodeId, Heading>, std::uint32_t> at_ends_;
    std::deque<NodeId> waiting_;
};

/// Where the ground goes round three sides of a cell, its two ends on the fourth may not pass each other.
void part_ends(Lattice& lattice) {
    lattice.for_each_open_chain([&](const Chain& chain) {
        const Heading heading = chain.corner(3);
        const double room = lattice.spacing(chain.last(), heading) - 1;
        if (chain.size == 4 &&
            reach_of(lattice, chain.last(), heading) + reach_of(lattice, chain.nodes[0], chain.way_back()) > room) {
            const double half = std::floor(room / 2);
            end_at(lattice, chain.last(), heading, std::min(half, reach_of(lattice, chain.last(), heading)));
            end_at(lattice, chain.nodes[0], chain.way_back(),
                   std::min(half, reach_of(lattice, chain.nodes[0], chain.way_back())));
        }
    });
}

/// Two floors that face each other across a cell's diagonal may not come so near that they look like a crack.
void part_corners(Lattice& lattice) {
    constexpr double least_clearance = 3;
    lattice.for_each_open_chain([&](const Chain& chain) {
        if (chain.size != 1) {
            return;
        }
        const NodeId node = chain.nodes[0];
        const std::array ways{chain.first_corner, chain.way_back()};
        const Vec diagonal = unit(ways[0]) + unit(ways[1]);
        const auto across =
            static_cast<Column>(lattice[node].column + diagonal.x + diagonal.y * lattice.window.stride(y_axis));
        const double headroom = lattice.scenery.headroom;
        lattice.for_each_near(across, lattice[node].z - headroom, lattice[node].z + headroom, [&](NodeId other) {
            if (!lattice[other].is_removed && std::abs(lattice[other].z - lattice[node].z) < headroom) {
                for (const Heading way : ways) {
                    const double most = std::max(0.0, lattice.spacing(node, way) - least_clearance);
                    end_at(lattice, node, way, std::min(most, reach_of(lattice, node, way)));
                }
            }
        });
    });
}

} // namespace

void erode(Lattice& lattice, const Columns& columns, double radius) {
    cut_spirals(lattice);
    Eroder eroder{lattice, radius};
    eroder.add_outline();
    for (const auto& [column, face] : columns.unseen()) {
        eroder.add_unseen(column, lattice.scenery.triangle(face));
    }
    eroder.spread();
    eroder.cut_back();
    // A ring that wound twice round a cell had no end to be found by, until now.
    cut_spirals(lattice);
    part_ends(lattice);
    part_corners(lattice);
}

} // namespace navcheck::generate
