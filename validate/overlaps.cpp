// Finds the overlapping pairs among the faces that are not cleared as sheets.
//
// The candidates go into a tree of boxes, and each searches it for earlier ones. A node is passed over if all in it are
// later, or of the searcher's own sheet, or if an edge of the searcher parts it from the node's convex hull. What is
// left is clipped, and overlaps if the common area is level somewhere.
//
// The tree and the parting edge: C. Ericson, "Real-Time Collision Detection" (2005), chapters 6 and 5.

#include "validate/overlaps.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/hull.hpp"
#include "navmesh/topology.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

struct OverlapCandidate {
    FaceId face;
    /// Faces of one sheet are known not to overlap each other.
    std::uint32_t sheet = 0;
};

// Clears most faces of overlapping anything, without looking at pairs of faces.
//
// A *patch* is a set of sound faces that are connected. If its outline winds round no point twice (winding_sweep.cpp),
// it cannot overlap itself, and is a *sheet*. A floor of a million faces has an outline of a few thousand edges, so
// this is cheap. A patch that fails, such as a road that passes over itself, is cut in two and each half tried again:
//
//     +---------+               +----  -----+
//     |         |       ->      |           |      The right half is a sheet. The left, which holds the bridge,
//   --|---------+             --|----  -----+      is halved again, until the two decks are different patches.
//     |                         |
//
// A face of a sheet is then a candidate only if it comes near the box of another patch. Every face of a patch that
// is no sheet is one.

constexpr std::uint32_t no_patch = UINT32_MAX;

struct Patches {
    std::vector<std::uint32_t> of_face;
    std::vector<Box> boxes{};
    std::vector<bool> is_sheet{};
};

using Rim = std::pair<std::uint32_t, HalfEdgeId>;

/// A fold makes the faces round it overlap, and is reported already.
std::vector<bool> faces_to_judge(const detail::Analysis& analysis) {
    const GroundMesh& mesh = analysis.mesh;
    const bool is_all_sound = analysis.odd_faces().empty() && analysis.links.unpaired().empty();
    if (analysis.upward == FaceShape::clockwise && is_all_sound) {
        return std::vector<bool>(mesh.face_count(), true);
    }
    std::vector<bool> at_fold;
    for (const FaceId face : mesh.face_ids()) {
        if (analysis.is_reversed(face)) {
            at_fold.resize(mesh.vertex_count());
            std::ranges::for_each(half_edges(face), [&](HalfEdgeId edge) { at_fold[mesh.start(edge).index()] = true; });
        }
    }
    const auto starts_at_fold = [&](HalfEdgeId edge) { return bool{at_fold[mesh.start(edge).index()]}; };
    std::vector<bool> judged(mesh.face_count());
    for (const FaceId face : mesh.face_ids()) {
        judged[face.index()] =
            analysis.is_sound(face) && (at_fold.empty() || std::ranges::none_of(half_edges(face), starts_at_fold));
    }
    return judged;
}

Patches find_patches(const detail::Analysis& analysis) {
    const GroundMesh& mesh = analysis.mesh;
    const std::vector<bool> judged = faces_to_judge(analysis);
    DisjointSets sets{mesh.face_count()};
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (const HalfEdgeId twin = analysis.links.twin(edge);
            twin < edge && judged[face_of(edge).index()] && judged[face_of(twin).index()]) {
            sets.unite(face_of(edge).index(), face_of(twin).index());
        }
    }
    Patches patches{std::vector<std::uint32_t>(mesh.face_count(), no_patch)};
    for (const FaceId face : mesh.face_ids()) {
        if (!judged[face.index()]) {
            continue;
        }
        std::uint32_t& patch = patches.of_face[face.index()];
        if (sets.is_root(face.index())) {
            patch = static_cast<std::uint32_t>(patches.boxes.size());
            patches.boxes.push_back(box_of(mesh.triangle(face)));
        } else {
            patch = patches.of_face[sets.find(face.index())];
            patches.boxes[patch].include(box_of(mesh.triangle(face)));
        }
    }
    return patches;
}

/// Adds the edges of a face that have no face of its patch across them.
void add_rims(const detail::Analysis& analysis, const Patches& patches, FaceId face, std::vector<Rim>& rims) {
    const std::uint32_t patch = patches.of_face[face.index()];
    for (const HalfEdgeId edge : half_edges(face)) {
        const HalfEdgeId twin = analysis.links.twin(edge);
        if (!twin || patches.of_face[face_of(twin).index()] != patch) {
            rims.emplace_back(patch, edge);
        }
    }
}

/// Judges the patches of the given faces, and returns the faces of those that are worth halving.
template <class Faces>
std::vector<FaceId> judge_patches(const detail::Analysis& analysis, Patches& patches, const Faces& faces) {
    const GroundMesh& mesh = analysis.mesh;
    std::vector<Rim> rims;
    std::vector<std::size_t> face_counts(patches.boxes.size());
    for (const FaceId face : faces) {
        if (const std::uint32_t patch = patches.of_face[face.index()]; patch != no_patch) {
            ++face_counts[patch];
            add_rims(analysis, patches, face, rims);
        }
    }
    if (!std::ranges::is_sorted(rims)) {
        std::ranges::sort(rims);
    }
    patches.is_sheet.resize(patches.boxes.size());
    std::vector<bool> halve;
    std::vector<Segment> outline;
    for (auto rim = rims.begin(); rim != rims.end(); outline.clear()) {
        const std::uint32_t patch = rim->first;
        for (; rim != rims.end() && rim->first == patch; ++rim) {
            const Segment segment{mesh.corner(rim->second), mesh.corner(next(rim->second))};
            outline.push_back(analysis.upward == FaceShape::clockwise ? segment : Segment{segment.to, segment.from});
        }
        // Fewer than five edges cannot wind round anything twice.
        patches.is_sheet[patch] = outline.size() < 5 || winds_at_most_once(outline);
        // With a long outline, another sweep would cost as much as searching the faces.
        if (!patches.is_sheet[patch] && 4 * outline.size() < face_counts[patch]) {
            halve.resize(patches.boxes.size());
            halve[patch] = true;
        }
    }
    std::vector<FaceId> to_halve;
    if (!halve.empty()) {
        std::ranges::copy_if(faces, std::back_inserter(to_halve), [&](FaceId face) {
            return patches.of_face[face.index()] != no_patch && halve[patches.of_face[face.index()]];
        });
    }
    return to_halve;
}

/// Cuts the patches of the given faces across their longer side. One half keeps the patch's number.
void halve_patches(const GroundMesh& mesh, Patches& patches, std::span<const FaceId> faces) {
    const std::vector<Box> wholes = patches.boxes;
    std::vector<std::array<std::uint32_t, 2>> halves(wholes.size(), {no_patch, no_patch});
    for (const FaceId face : faces) {
        std::uint32_t& patch = patches.of_face[face.index()];
        const Box box = box_of(mesh.triangle(face));
        const Point size = wholes[patch].max - wholes[patch].min;
        const Point off_centre = box.min + box.max - wholes[patch].min - wholes[patch].max;
        const std::size_t side = (size.x > size.y ? off_centre.x : off_centre.y) > 0 ? 1 : 0;
        std::uint32_t& half = halves[patch][side];
        if (half != no_patch) {
            patches.boxes[half].include(box);
        } else if (halves[patch][1 - side] == no_patch) {
            half = patch;
            patches.boxes[half] = box;
        } else {
            half = static_cast<std::uint32_t>(patches.boxes.size());
            patches.boxes.push_back(box);
        }
        patch = half;
    }
}

/// One bridge makes a whole level cross itself. Halving it again and again clears most of it all the same.
Patches find_sheets(const detail::Analysis& analysis) {
    constexpr int most_halvings = 10;
    Patches patches = find_patches(analysis);
    std::vector<FaceId> faces = judge_patches(analysis, patches, analysis.mesh.face_ids());
    for (int round = 0; round < most_halvings && !faces.empty(); ++round) {
        halve_patches(analysis.mesh, patches, faces);
        faces = judge_patches(analysis, patches, faces);
    }
    return patches;
}

/// The faces that may overlap another, in file order. A connected patch, or a part of one, whose outline is simple
/// from above is one sheet, and its faces are left out unless they come near another patch.
std::vector<OverlapCandidate> overlap_candidates(const detail::Analysis& analysis) {
    const Patches patches = find_sheets(analysis);
    const BoxTree tree{patches.boxes};
    const auto nears_another = [&](std::uint32_t patch, const Box& box) {
        // Touching from above is no overlap. A long search is not worth it: the face is then simply kept.
        const Box reach = box.grown({-0.25, -0.25, analysis.tolerance.level + 0.01});
        int steps_left = 100;
        const bool found = tree.search(
            [&](const BoxTree::Node& node, std::uint32_t) { return --steps_left > 0 && node.box.touches(reach); },
            [&](std::uint32_t other) { return other != patch && patches.boxes[other].touches(reach); });
        return found || steps_left <= 0;
    };
    std::vector<bool> is_alone(patches.boxes.size());
    for (std::uint32_t patch = 0; patch < is_alone.size(); ++patch) {
        is_alone[patch] = !nears_another(patch, patches.boxes[patch]);
    }
    std::vector<OverlapCandidate> candidates;
    if (is_alone == patches.is_sheet && std::find(is_alone.begin(), is_alone.end(), false) == is_alone.end()) {
        return candidates;
    }
    for (const FaceId face : analysis.mesh.face_ids()) {
        const std::uint32_t patch = patches.of_face[face.index()];
        if (patch == no_patch) {
            continue;
        }
        if (!patches.is_sheet[patch]) {
            candidates.push_back({face, static_cast<std::uint32_t>(patches.boxes.size()) + face.index()});
        } else if (!is_alone[patch] && nears_another(patch, box_of(analysis.mesh.triangle(face)))) {
            candidates.push_back({face, patch});
        }
    }
    return candidates;
}

class OverlapSearch {
public:
    OverlapSearch(const detail::Analysis& analysis, OverlapPartners partners,
                  const std::function<void(const Overlap&)>& visit)
        : analysis_(analysis), partners_(partners), visit_(visit), candidates_(overlap_candidates(analysis_)),
          boxes_(candidate_boxes()), tree_(boxes_), work_(analysis_.work_limit()) {
        summarise_nodes();
    }

    bool run() {
        for (std::uint32_t index = 0; index < candidates_.size() && !work_.is_passed(); ++index) {
            find_earlier_partners(index);
        }
        return !work_.is_passed();
    }

private:
    static constexpr std::uint32_t several_sheets = UINT32_MAX;

    struct NodeSummary {
        std::uint32_t earliest = 0;
        std::uint32_t sheet = several_sheets;
        Hull<Vertex> hull;
    };

    [[nodiscard]] Triangle corners_of(std::uint32_t index) const {
        Triangle corners = analysis_.mesh.triangle(candidates_[index].face);
        if (analysis_.upward != FaceShape::clockwise) {
            std::swap(corners[0], corners[1]);
        }
        return corners;
    }

    [[nodiscard]] std::vector<Box> candidate_boxes() const {
        std::vector<Box> boxes;
        boxes.reserve(candidates_.size());
        for (std::uint32_t index = 0; index < candidates_.size(); ++index) {
            boxes.push_back(box_of(corners_of(index)));
        }
        return boxes;
    }

    void summarise_nodes() {
        summaries_.resize(tree_.nodes().size());
        for (std::size_t index = summaries_.size(); index-- > 0;) {
            const BoxTree::Node& node = tree_.nodes()[index];
            if (node.child != 0) {
                const NodeSummary& a = summaries_[node.child];
                const NodeSummary& b = summaries_[node.child + 1];
                std::vector<Vertex> points{a.hull.corners().begin(), a.hull.corners().end()};
                std::ranges::copy(b.hull.corners(), std::back_inserter(points));
                summaries_[index] = {std::min(a.earliest, b.earliest), a.sheet == b.sheet ? a.sheet : several_sheets,
                                     Hull{std::move(points)}};
                continue;
            }
            const std::span<const std::uint32_t> items = tree_.items(node);
            std::uint32_t sheet = candidates_[items[0]].sheet;
            std::vector<Vertex> points;
            points.reserve(3 * items.size());
            for (const std::uint32_t item : items) {
                sheet = sheet == candidates_[item].sheet ? sheet : several_sheets;
                std::ranges::copy(corners_of(item), std::back_inserter(points));
            }
            summaries_[index] = {std::ranges::min(items), sheet, Hull{std::move(points)}};
        }
    }

    void find_earlier_partners(std::uint32_t index) {
        const double level = analysis_.tolerance.level;
        const Triangle corners = corners_of(index);
        const Box reach = boxes_[index].grown({-0.25, -0.25, level + 0.01});
        const std::uint32_t sheet = candidates_[index].sheet;
        // A face that fills its box well is told apart by boxes, which are cheaper.
        const bool is_slender =
            8 * area_from_above(corners) < (reach.max.x - reach.min.x) * (reach.max.y - reach.min.y);
        int entered = 0;
        const auto enter = [&](const BoxTree::Node& node, std::uint32_t number) {
            const NodeSummary& summary = summaries_[number];
            return work_.spend() && node.box.touches(reach) && summary.earliest < index && summary.sheet != sheet &&
                   !((is_slender || ++entered > 64) && summary.hull.is_clear_of(corners));
        };
        tree_.search(enter, [&](std::uint32_t other) {
            if (other >= index || candidates_[other].sheet == sheet || !boxes_[other].touches(reach) ||
                !are_for_one_agent(analysis_.mesh, candidates_[index].face, candidates_[other].face) ||
                !work_.spend()) {
                return false;
            }
            const std::optional<CommonArea> common = level_overlap(corners, corners_of(other), level);
            if (common) {
                visit_({candidates_[index].face, candidates_[other].face, *common});
            }
            return common && partners_ == OverlapPartners::one;
        });
    }

    const detail::Analysis& analysis_;
    OverlapPartners partners_;
    const std::function<void(const Overlap&)>& visit_;
    std::vector<OverlapCandidate> candidates_;
    std::vector<Box> boxes_;
    BoxTree tree_;
    WorkLimit work_;
    std::vector<NodeSummary> summaries_;
};

} // namespace

bool find_overlaps(const detail::Analysis& analysis, OverlapPartners partners,
                   const std::function<void(const Overlap&)>& visit) {
    return OverlapSearch{analysis, partners, visit}.run();
}

} // namespace navcheck
