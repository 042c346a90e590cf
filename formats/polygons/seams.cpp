// Only whole edges of a ground mesh can be connected, and an engine connects parts of edges too.
//
//     A   o-------+-----x---+-------o        The stretch that two edges share is cut out of both (+). Inside it, each
//     B           o-----x---o                gets the cuts that the other has, such as a detail vertex (x).
//
// The parts then meet one to one. All of it is planned as shares of the polygons' edges, before any face is made.

#include "formats/polygons/sheet.hpp"

namespace navcheck {
namespace {

/// Cuts nearer than this would round to one place.
constexpr double least_part = 1;

/// A stretch of one edge, from the end at which the other edge's stretch starts.
struct Span {
    PolygonEdgeId edge;
    double from = 0;
    double to = 1;

    [[nodiscard]] double low() const { return std::min(from, to); }
    [[nodiscard]] double high() const { return std::max(from, to); }
};

class SeamPlanner {
public:
    explicit SeamPlanner(Sheet& sheet) : sheet_(sheet), mesh_(sheet.mesh) {
        seams_.is_cut.resize(mesh_.corners.size());
    }

    Seams run() {
        cut_at_detail_vertices();
        for (const PolygonEdgeId edge : mesh_.edge_ids()) {
            const PolygonEdgeId twin = sheet_.twins[edge.index()];
            if (twin < edge && (seams_.is_cut[edge.index()] || seams_.is_cut[twin.index()])) {
                const bool is_opposite = runs_opposite(mesh_, edge, twin);
                if (!zip({edge}, {twin, is_opposite ? 1.0 : 0.0, is_opposite ? 0.0 : 1.0}, false)) {
                    sheet_.loosen(edge, twin);
                    sheet_.loosen(twin, edge);
                }
                sheet_.twins[edge.index()] = sheet_.twins[twin.index()] = {};
            }
        }
        plan_contacts();
        return std::move(seams_);
    }

private:
    struct Stretch {
        EdgeContact contact;
        Span first;
        Span second;
        double length = 0;
    };

    Seams::Cuts& cuts_of(PolygonEdgeId edge) {
        Seams::Cuts& cuts = seams_.cuts[edge];
        if (cuts.empty()) {
            cuts = {{0.0, {}}, {1.0, {}}};
            seams_.is_cut[edge.index()] = true;
        }
        return cuts;
    }

    [[nodiscard]] double length_of(PolygonEdgeId edge) const {
        return length_from_above(sheet_.end(edge) - sheet_.start(edge));
    }
    [[nodiscard]] double length_of(const Span& span) const { return length_of(span.edge) * (span.high() - span.low()); }

    void cut_at_detail_vertices() {
        PolygonPieces pieces;
        for (std::size_t index = 0; index < mesh_.detail.ranges.size(); ++index) {
            if (mesh_.detail.ranges[index].vertex_count != 0 && sheet_.has_faces(PolygonId{index})) {
                pieces.cut(sheet_, PolygonId{index});
                for (const PolygonPieces::RimNode& node : pieces.rim) {
                    if (node.share != 0) {
                        cuts_of(node.edge)[node.share] = {};
                    }
                }
            }
        }
    }

    /// At each end, the corner that lies beside the other edge decides, so that the next stretch starts where this
    /// ends.
    [[nodiscard]] Stretch stretch_of(const EdgeContact& contact) const {
        const auto share_on = [&](PolygonEdgeId edge, const Point& point) {
            return nearest_share(from_above(point), from_above(sheet_.start(edge)), from_above(sheet_.end(edge)));
        };
        const auto [a, b, kind] = contact;
        const double near = runs_opposite(mesh_, a, b) ? 1 : 0;
        Stretch stretch{
            contact, {a, share_on(a, sheet_.at(b, near)), share_on(a, sheet_.at(b, 1 - near))}, {b, near, 1 - near}};
        stretch.second.from = stretch.first.from == 0 ? share_on(b, sheet_.start(a)) : stretch.second.from;
        stretch.second.to = stretch.first.to == 1 ? share_on(b, sheet_.end(a)) : stretch.second.to;
        const double agreement =
            along(from_above(sheet_.end(a) - sheet_.start(a)), from_above(sheet_.end(b) - sheet_.start(b)));
        const bool is_side_by_side = 2 * std::abs(agreement) > length_of(a) * length_of(b);
        if (is_side_by_side && sheet_.can_glue(a, b) && sheet_.has_faces(mesh_.owner(a)) &&
            sheet_.has_faces(mesh_.owner(b))) {
            stretch.length = std::min(length_of(stretch.first), length_of(stretch.second));
        }
        return stretch;
    }

    void plan_contacts() {
        // Detour links polygons, by the first edge that fits, and Godot links edges.
        const auto ends_of = [&](const EdgeContact& contact) {
            return contact.kind == EdgeContact::Kind::portal
                       ? std::pair{mesh_.owner(contact.from).index(), mesh_.owner(contact.to).index()}
                       : std::pair{contact.from.index(), contact.to.index()};
        };
        std::vector<std::pair<std::uint32_t, std::uint32_t>> ways;
        std::vector<std::pair<PolygonEdgeId, PolygonEdgeId>> edges;
        for (const EdgeContact& contact : mesh_.contacts) {
            if (contact.kind != EdgeContact::Kind::stray) {
                ways.push_back(ends_of(contact));
                edges.emplace_back(contact.from, contact.to);
            }
        }
        std::ranges::sort(ways);
        std::ranges::sort(edges);
        std::vector<Stretch> stretches;
        for (const EdgeContact& contact : mesh_.contacts) {
            const auto [from, to] = ends_of(contact);
            if (contact.kind == EdgeContact::Kind::stray || !std::ranges::binary_search(ways, std::pair{to, from})) {
                sheet_.loosen(contact.from, contact.to);
            } else if (contact.from < contact.to ||
                       !std::ranges::binary_search(edges, std::pair{contact.to, contact.from})) {
                stretches.push_back(stretch_of(contact));
            }
        }
        std::ranges::stable_sort(stretches, std::ranges::greater{}, &Stretch::length);
        for (Stretch& stretch : stretches) {
            if (stretch.length < least_part || !claim(stretch.first) || !claim(stretch.second) ||
                !zip(stretch.first, stretch.second, stretch.contact.kind == EdgeContact::Kind::margin)) {
                sheet_.loosen(stretch.contact.from, stretch.contact.to);
                sheet_.loosen(stretch.contact.to, stretch.contact.from);
            }
        }
    }

    /// Moves a span's ends onto cuts that are near. False if nothing is left of it, or another stretch has a part of
    /// it.
    bool claim(Span& span) {
        const Seams::Cuts& cuts = cuts_of(span.edge);
        for (double* const end : {&span.from, &span.to}) {
            const auto after = cuts.lower_bound(*end);
            const double before = after == cuts.begin() ? 0 : std::prev(after)->first;
            const double nearest = after->first - *end <= *end - before ? after->first : before;
            *end = std::abs(nearest - *end) * length_of(span.edge) < least_part ? nearest : *end;
        }
        return span.from != span.to &&
               std::none_of(std::prev(cuts.upper_bound(span.low())), cuts.lower_bound(span.high()),
                            [](const auto& cut) { return cut.second.is_taken; });
    }

    /// The cuts inside a span, as shares of it, in order.
    std::vector<double> inner_cuts(const Span& span) {
        Seams::Cuts& cuts = cuts_of(span.edge);
        cuts.try_emplace(span.from);
        cuts.try_emplace(span.to);
        std::vector<double> shares;
        for (auto cut = cuts.upper_bound(span.low()); cut->first < span.high(); ++cut) {
            shares.push_back((cut->first - span.from) / (span.to - span.from));
        }
        std::ranges::sort(shares);
        return shares;
    }

    std::vector<Seams::Part*> parts_of(const Span& span) {
        std::vector<Seams::Part*> parts;
        for (auto cut = cuts_of(span.edge).find(span.low()); cut->first < span.high(); ++cut) {
            parts.push_back(&cut->second);
        }
        if (span.to < span.from) {
            std::ranges::reverse(parts);
        }
        return parts;
    }

    bool zip(const Span& first, const Span& second, bool is_margin) {
        const std::vector<double> ours = inner_cuts(first);
        const std::vector<double> theirs = inner_cuts(second);
        const auto cut = [&](const Span& span, double share) {
            cuts_of(span.edge).try_emplace(span.from + (span.to - span.from) * share);
        };
        const double near = least_part / std::max(length_of(first), least_part);
        for (std::size_t a = 0, b = 0; a < ours.size() || b < theirs.size();) {
            const double our = a < ours.size() ? ours[a] : 3;
            const double their = b < theirs.size() ? theirs[b] : 3;
            if (std::abs(our - their) < near) {
                ++a;
                ++b;
            } else if (our < their) {
                cut(second, ours[a++]);
            } else {
                cut(first, theirs[b++]);
            }
        }
        const std::vector<Seams::Part*> our_parts = parts_of(first);
        const std::vector<Seams::Part*> their_parts = parts_of(second);
        if (our_parts.size() != their_parts.size()) {
            return false;
        }
        for (std::size_t index = 0; index < our_parts.size(); ++index) {
            our_parts[index]->is_taken = their_parts[index]->is_taken = true;
            seams_.meetings.push_back({our_parts[index], their_parts[index], is_margin});
        }
        return true;
    }

    Sheet& sheet_;
    const PolygonMesh& mesh_;
    Seams seams_;
};

} // namespace

Seams plan_seams(Sheet& sheet) {
    return SeamPlanner{sheet}.run();
}

} // namespace navcheck
