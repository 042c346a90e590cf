// Finds the overlapping pairs among the faces that overlap_candidates.cpp could not clear.
//
// The candidates go into a tree of boxes, and each searches it for earlier ones. A node is passed over if all in it are
// later, or of the searcher's own sheet, or if an edge of the searcher parts it from the node's convex hull. What is
// left is clipped, and overlaps if the common area is level somewhere.
//
// The tree and the parting edge: C. Ericson, "Real-Time Collision Detection" (2005), chapters 6 and 5.

#include "validate/overlaps.hpp"

#include "geometry/box_tree.hpp"
#include "overlap_candidates.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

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

    /// Boxes alone cannot tell long diagonal faces, or the faces of a fan, apart. Hulls can.
    struct NodeSummary {
        std::uint32_t earliest = 0;
        std::uint32_t sheet = several_sheets;
        Hull hull;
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
                summaries_[index] = {
                    std::min(a.earliest, b.earliest), a.sheet == b.sheet ? a.sheet : several_sheets, {a.hull, b.hull}};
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
