#include "geometry/vectors.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/topology.hpp"
#include "repair/steps.hpp"

#include <tuple>

namespace navcheck {
namespace {

/// Two edges that could be twins.
struct Offer {
    HalfEdgeId edge;
    HalfEdgeId other;
    bool declared = false;
    std::tuple<bool, double, bool, double> rank{};
};

class ConnectionMender {
public:
    ConnectionMender(EditMesh& mesh, const Links& links, double tallest_step, RepairLog& log)
        : mesh_(mesh), input_(mesh.input()), links_(links), fans_(find_fans(input_, links)),
          tallest_step_(tallest_step), log_(log) {}

    void run() {
        find_suspects();
        drop_duplicates();
        for (const UnpairedConnection& connection : links_.unpaired()) {
            offer_declared(connection.edge, input_.connection(connection.edge));
        }
        offer_shared_edges();
        rank_offers();
        accept_offers();
        log_declared();
    }

private:
    /// Everything here is decided near a vertex with a fault, so the rest of a large mesh is never sorted.
    void find_suspects() {
        std::vector<bool> has_fan(input_.vertex_count());
        std::vector<bool> troubled(input_.vertex_count());
        for (const FaceId face : input_.face_ids()) {
            const bool is_sound = mesh_.cross_of(face) < 0;
            for (const HalfEdgeId edge : half_edges(face)) {
                const std::uint32_t vertex = input_.start(edge).index();
                const bool starts_fan = fans_.is_root(edge.index());
                if (!is_sound || (starts_fan && has_fan[vertex])) {
                    troubled[vertex] = true;
                }
                if (starts_fan) {
                    has_fan[vertex] = true;
                }
            }
        }
        for (const UnpairedConnection& connection : links_.unpaired()) {
            troubled[input_.start(connection.edge).index()] = true;
        }
        for (const FaceId face : input_.face_ids()) {
            if (std::ranges::any_of(half_edges(face),
                                    [&](HalfEdgeId edge) { return bool{troubled[input_.start(edge).index()]}; })) {
                suspects_.push_back(face);
            }
        }
    }

    void drop_duplicates() {
        struct Entry {
            std::array<std::tuple<std::int32_t, std::int32_t, float>, 3> places;
            /// Of a double-sided face, the side that points up sorts first and is kept.
            bool points_down = false;
            std::array<std::optional<std::int32_t>, all_face_attributes.size()> attributes;
            FaceId face;
        };
        std::vector<Entry> entries;
        for (const FaceId face : suspects_) {
            Entry entry{{}, mesh_.cross_of(face) > 0, attributes_of(input_, face), face};
            for (unsigned k = 0; k < 3; ++k) {
                entry.places[k] = place_key(mesh_.at(half_edge(face, k)));
            }
            std::ranges::sort(entry.places);
            if (mesh_.cross_of(face) != 0) {
                entries.push_back(entry);
            }
        }
        std::ranges::sort(entries, {},
                          [](const Entry& e) { return std::tie(e.places, e.points_down, e.attributes, e.face); });
        for (std::size_t first = 0, index = 1; index < entries.size(); ++index) {
            const Entry& kept = entries[first];
            const Entry& entry = entries[index];
            // A back often has a material of its own.
            if (entry.places == kept.places &&
                (entry.attributes == kept.attributes || entry.points_down != kept.points_down)) {
                kept_for_[entry.face] = kept.face;
            } else {
                first = index;
            }
        }
        for (const auto& [face, kept] : kept_for_) {
            // Which copy came first must not decide whose neighbours are kept.
            for (const FaceId copy : {face, kept}) {
                for (const HalfEdgeId edge : half_edges(copy)) {
                    if (mesh_.twin(edge)) {
                        offer(edge, mesh_.twin(edge), true);
                        mesh_.sever(edge);
                    }
                }
            }
            mesh_.remove(face);
            log_.change("drop-duplicate", face, "dropped {}, a duplicate of {}", face, kept);
        }
    }

    /// The edge itself or, if its face was a duplicate, the same edge of the face that was kept.
    [[nodiscard]] HalfEdgeId standing_for(HalfEdgeId edge) const {
        const auto kept = kept_for_.find(face_of(edge));
        if (kept == kept_for_.end()) {
            return edge;
        }
        const auto ends = [&](HalfEdgeId of) { return std::array{mesh_.at(of), mesh_.at(next(of))}; };
        return std::ranges::min(half_edges(kept->second), {}, [&](HalfEdgeId other) {
            return !std::ranges::is_permutation(ends(other), ends(edge));
        });
    }

    void offer(HalfEdgeId edge, HalfEdgeId other, bool declared) {
        edge = standing_for(edge);
        other = standing_for(other);
        if (face_of(edge) != face_of(other)) {
            offers_.push_back({edge, other, declared});
        }
    }

    /// The same ends from above, either way round, and no further apart in height than a step.
    [[nodiscard]] bool coincide(HalfEdgeId edge, HalfEdgeId other, bool declared) const {
        const auto meets = [&](HalfEdgeId a, HalfEdgeId b) {
            return same_from_above(mesh_.at(a), mesh_.at(b)) &&
                   ((declared && mesh_.start(a) == mesh_.start(b)) ||
                    std::abs(double{mesh_.at(a).z} - double{mesh_.at(b).z}) <= tallest_step_);
        };
        return (meets(edge, next(other)) && meets(next(edge), other)) ||
               (meets(edge, other) && meets(next(edge), next(other)));
    }

    void offer_declared(HalfEdgeId edge, FaceId target) {
        if (!input_.contains(target)) {
            return;
        }
        // A flat face can have the edge twice, once each way; the opposite one is offered first.
        for (const bool opposite : {true, false}) {
            for (const HalfEdgeId other : half_edges(target)) {
                if (coincide(edge, other, true) && same_from_above(mesh_.at(edge), mesh_.at(next(other))) == opposite) {
                    offer(edge, other, true);
                }
            }
        }
    }

    /// Whether joining two edges between the same vertices mends a fan, or a connection that one of them declares.
    bool is_wanted(HalfEdgeId edge, HalfEdgeId other) {
        const bool opposite = input_.start(edge) == input_.end(other);
        return input_.connection(edge) || input_.connection(other) ||
               fans_.find(edge.index()) != fans_.find((opposite ? next(other) : other).index()) ||
               fans_.find(next(edge).index()) != fans_.find((opposite ? other : next(other)).index()) ||
               (!opposite && (mesh_.cross_of(face_of(edge)) > 0) != (mesh_.cross_of(face_of(other)) > 0));
    }

    void offer_shared_edges() {
        std::vector<std::tuple<VertexId, VertexId, HalfEdgeId>> free;
        for (const FaceId face : suspects_) {
            for (const HalfEdgeId edge : half_edges(face)) {
                if (mesh_.is_live(face) && !mesh_.twin(edge) && input_.start(edge) != input_.end(edge)) {
                    free.emplace_back(std::min(input_.start(edge), input_.end(edge)),
                                      std::max(input_.start(edge), input_.end(edge)), edge);
                }
            }
        }
        std::ranges::sort(free, {}, [&](const auto& entry) {
            const auto [low, high, edge] = entry;
            return std::tuple{low, high, mesh_.key_of(edge), edge};
        });
        constexpr std::size_t most_rivals = 8;
        for (std::size_t index = 0; index < free.size(); ++index) {
            const auto [low, high, edge] = free[index];
            for (std::size_t rival = index - std::min(index, most_rivals); rival < index; ++rival) {
                const auto [rival_low, rival_high, other] = free[rival];
                if (rival_low == low && rival_high == high && coincide(edge, other, false) && is_wanted(edge, other)) {
                    offer(edge, other, false);
                }
            }
        }
    }

    /// The best first: declared, then the flattest, then of the larger floors. The rest only makes it certain.
    void rank_offers() {
        if (offers_.empty()) {
            return;
        }
        const std::vector<double> areas = mesh_.island_areas();
        for (Offer& offer : offers_) {
            const Triangle a = mesh_.triangle(offer.edge);
            const Triangle b = mesh_.triangle(offer.other);
            offer.rank = {!offer.declared, bend_between(a, b), !same_from_above(a[0], b[1]),
                          -areas[face_of(offer.edge).index()] - areas[face_of(offer.other).index()]};
        }
        const auto places_of = [&](const Offer& offer) {
            const auto one = mesh_.key_of(offer.edge);
            const auto other = mesh_.key_of(offer.other);
            return one < other ? std::pair{one, other} : std::pair{other, one};
        };
        std::ranges::stable_sort(offers_, [&](const Offer& a, const Offer& b) {
            return a.rank != b.rank ? a.rank < b.rank : places_of(a) < places_of(b);
        });
    }

    void accept_offers() {
        for (const Offer& offer : offers_) {
            if (mesh_.twin(offer.edge) || mesh_.twin(offer.other)) {
                continue;
            }
            mesh_.glue(offer.edge, offer.other);
            const FaceId face = face_of(offer.edge);
            const FaceId other = face_of(offer.other);
            const std::array ends{input_.start(offer.edge), input_.end(offer.edge)};
            if (!std::ranges::is_permutation(ends, std::array{input_.start(offer.other), input_.end(offer.other)})) {
                log_.change("weld-edge", offer.edge, "welded edge {} of {} to {}, which it was declared to connect to",
                            edge_number(offer.edge), face, other);
            } else if (input_.connection(offer.edge) != other && input_.connection(offer.other) != face) {
                log_.change("connect-edge", offer.edge, "connected edge {} of {} to {}", edge_number(offer.edge), face,
                            other);
            }
        }
    }

    void log_declared() {
        for (const UnpairedConnection& connection : links_.unpaired()) {
            const HalfEdgeId edge = connection.edge;
            const FaceId target = input_.connection(edge);
            if (mesh_.is_live(face_of(edge)) && !is_broken(input_, face_of(edge)) &&
                (!mesh_.twin(edge) || face_of(mesh_.twin(edge)) != target)) {
                if (!mesh_.twin(edge)) {
                    mesh_.sever(edge);
                }
                log_.change("drop-connection", edge, "dropped the connection from edge {} of {} to face {}",
                            edge_number(edge), face_of(edge), signed_index(target));
            }
        }
    }

    EditMesh& mesh_;
    const GroundMesh& input_;
    const Links& links_;
    DisjointSets fans_;
    double tallest_step_;
    RepairLog& log_;
    std::vector<FaceId> suspects_;
    std::map<FaceId, FaceId> kept_for_;
    std::vector<Offer> offers_;
};

} // namespace

void mend_connections(EditMesh& mesh, const Links& links, double tallest_step, RepairLog& log) {
    ConnectionMender{mesh, links, tallest_step, log}.run();
}

} // namespace navcheck
