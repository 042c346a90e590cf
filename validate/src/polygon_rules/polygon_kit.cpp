#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {

const PolygonMesh& polygons_of(RuleContext& context) {
    sink_of(context).keep_in_order_given();
    return *context.document().polygons;
}

const SourceLayout& layout_of(RuleContext& context) {
    static const SourceLayout none;
    const std::optional<ImportRecord>& record = context.document().import_record;
    return record && record->layout ? *record->layout : none;
}

Remark remark_on_source(RuleContext& context, std::uint32_t number, Message message, Message detail) {
    const PolygonMesh& mesh = polygons_of(context);
    const PolygonId polygon{layout_of(context).index_of(number)};
    return polygon.index() < mesh.states.size() ? remark_on(mesh, polygon, std::move(message), std::move(detail))
                                                : Remark{std::move(message), std::move(detail)};
}

void report_all(RuleContext& context, std::span<const Remark> remarks) {
    for (const Remark& remark : remarks) {
        context.report({}, [&] { return remark; });
    }
}

const PolygonOutline& PolygonOutline::of(const PolygonMesh& mesh, PolygonId polygon) {
    corners_.clear();
    double largest = 0;
    for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
        const Vec at = from_above(upright(mesh.placement, mesh.start(mesh.edge(polygon, k))));
        largest = std::max({largest, std::abs(at.x), std::abs(at.y)});
        if (corners_.empty() || at != corners_.back().first) {
            corners_.emplace_back(at, k);
        }
    }
    if (corners_.size() > 1 && corners_.back().first == corners_.front().first) {
        corners_.pop_back();
    }
    area_ = signed_area(mesh, polygon);
    // The most by which rounding to a float moves a coordinate.
    noise_ = largest * 0x1p-24;
    return *this;
}

bool PolygonOutline::is_flat() const {
    const Vec first = corners_.front().first;
    const Vec far =
        std::ranges::max(corners_, {}, [&](const auto& corner) { return squared(corner.first - first); }).first;
    const double width = noise_ * norm(far - first);
    return std::ranges::all_of(
        corners_, [&](const auto& corner) { return std::abs(leftward(far - first, corner.first - first)) <= width; });
}

std::optional<std::uint32_t> PolygonOutline::reflex_corner() const {
    const std::size_t count = corners_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Vec in = corners_[index].first - corners_[(index + count - 1) % count].first;
        const Vec out = corners_[(index + 1) % count].first - corners_[index].first;
        // A straight corner that was computed in floats is off by several last places.
        if ((area_ < 0 ? 1 : -1) * leftward(in, out) > 16 * noise_ * (rough_norm(in) + rough_norm(out))) {
            return corners_[index].second;
        }
    }
    return std::nullopt;
}

bool PolygonOutline::winds_twice() const {
    const std::size_t count = corners_.size();
    double turned = 0;
    for (std::size_t index = 0; count > 4 && index < count; ++index) {
        const Vec in = corners_[index].first - corners_[(index + count - 1) % count].first;
        const Vec out = corners_[(index + 1) % count].first - corners_[index].first;
        turned += std::atan2(leftward(in, out), along(in, out));
    }
    return std::abs(turned) > 3 * std::numbers::pi;
}

} // namespace navcheck
