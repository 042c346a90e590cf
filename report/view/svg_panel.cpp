#include "report/view/svg_panel.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/placement.hpp"
#include "report/reporter.hpp"
#include "report/view/storeys.hpp"
#include "routes/route_text.hpp"

#include <algorithm>

namespace navcheck {
namespace {

constexpr std::size_t most_island_labels = 20;

class PanelPainter {
public:
    PanelPainter(const Scene& scene, const SvgPanel& panel)
        : scene_(scene), mesh_(scene.document.mesh), panel_(panel),
          is_turned_(is_drawn_turned(scene.outcome.units.placement)) {}

    std::string paint() {
        paint_faces();
        paint_grounds();
        std::ranges::for_each(scene_.off_mesh_links, [&](const Link& link) { paint_link(link.from.at, link.to.at); });
        std::for_each(scene_.report.findings.rbegin(), scene_.report.findings.rend(),
                      [&](const Finding& finding) { paint_finding(finding); });
        std::ranges::for_each(scene_.routes, [&](const RouteAnswer& answer) { paint_route(answer); });
        label_grounds();
        return std::move(svg_);
    }

private:
    [[nodiscard]] double x_of(double x) const {
        return panel_.left + (is_turned_ ? scene_.frame.max.x - x : x - scene_.frame.min.x) * panel_.scale;
    }
    [[nodiscard]] double y_of(double y) const {
        return panel_.top + (is_turned_ ? y - scene_.frame.min.y : scene_.frame.max.y - y) * panel_.scale;
    }
    [[nodiscard]] bool has(double height) const { return panel_.floor <= height && height < panel_.ceiling; }

    [[nodiscard]] std::string path_through(std::span<const Point> points) const {
        std::string path;
        for (const Point& point : points) {
            path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x_of(point.x), y_of(point.y));
        }
        return path;
    }

    [[nodiscard]] std::string path_of(const Subject& subject) const {
        std::vector<Point> corners;
        std::ranges::transform(scene_.outline(subject), std::back_inserter(corners),
                               [](const Vertex& at) { return to_point(at); });
        return corners.empty() ? "" : path_through(corners) + 'Z';
    }

    [[nodiscard]] std::string line_through(std::span<const Point> points, std::string_view style) const {
        return points.empty() ? "" : fmt::format(R"(<path d="{}" fill="none" {}/>)", path_through(points), style);
    }

    [[nodiscard]] std::string label_over(const Point& at, std::string_view text) const {
        return fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" dy="-11" stroke="#fff" paint-order="stroke" fill="#0f172a" fill-opacity="1" font-size="13" text-anchor="middle">{}</text>)",
            x_of(at.x), y_of(at.y), xml_escaped(text));
    }

    [[nodiscard]] std::string measure_between(const std::array<Point, 2>& ends, double width) const {
        return has(ends[0].z) || has(ends[1].z)
                   ? line_through(ends, fmt::format(R"(stroke="{}" stroke-width="{}")", measure_colour, width))
                   : "";
    }

    /// From the lowest up, so that upper floors hide lower ones. Lower storeys show as one pale shape.
    void paint_faces() {
        std::vector<std::pair<double, FaceId>> order;
        for (const FaceId face : mesh_.face_ids()) {
            if (const double height = storey_height(scene_.outline(face)); has(height)) {
                order.emplace_back(height, face);
            } else if (height < panel_.floor) {
                svg_ += fmt::format(R"(<path d="{}" fill="#eef1f5" stroke="#eef1f5"/>)", path_of(face));
            }
        }
        std::ranges::sort(order);
        const double thinness = mesh_.face_count() > 5000 ? 0.3 : 1;
        svg_ += fmt::format("<g stroke=\"#94a3b8\" stroke-width=\"{:.2f}\">\n", 0.6 * thinness);
        for (const auto& [height, face] : order) {
            const std::uint32_t island = scene_.islands.of_face[face.index()];
            svg_ += fmt::format(R"(<path d="{}" fill="{}"/>)", path_of(face), island_fill(scene_, island));
            for (const HalfEdgeId edge : half_edges(face)) {
                if (!scene_.links.twin(edge)) {
                    walls_[island].push_back(edge);
                    svg_ += fmt::format(R"(<path d="{}" {} stroke-width="{:.1f}"/>)", path_of(edge),
                                        scene_.broken_connections.contains(edge) ? broken_connection_style : wall_style,
                                        2 * thinness);
                }
            }
            svg_ += '\n';
        }
        svg_ += "</g>\n";
    }

    /// Over every floor of the storey, since a change must not be hidden; the smaller ones on top.
    void paint_grounds() {
        std::vector<const Finding*> findings;
        std::ranges::transform(scene_.report.findings, std::back_inserter(findings),
                               [](const Finding& finding) { return &finding; });
        std::erase_if(findings, [](const Finding* finding) { return finding->ground.empty(); });
        std::ranges::stable_sort(findings, {}, [](const Finding* finding) {
            return std::pair{ground_style(finding->rule).is_gone, -finding->area.value_or(0)};
        });
        for (const Finding* const finding : findings) {
            std::string path;
            for (const std::span<const Point> polygon : finding->ground) {
                double height = 0;
                std::ranges::for_each(polygon,
                                      [&](const Point& at) { height += at.z / static_cast<double>(polygon.size()); });
                path += has(height) ? path_through(polygon) + 'Z' : "";
            }
            if (!path.empty()) {
                svg_ += fmt::format("<path fill=\"{}\" d=\"{}\"><title>{}</title></path>\n",
                                    ground_paint(finding->rule), path, xml_escaped(finding->message));
            }
        }
    }

    /// The largest patch of each kind says what it is.
    void label_grounds() {
        std::map<std::string_view, const Finding*> largest;
        for (const Finding& finding : scene_.report.findings) {
            if (!finding.ground.empty() && finding.position && has(finding.position->z)) {
                const Finding*& known = largest[ground_style(finding.rule).label];
                known = known == nullptr || finding.area > known->area ? &finding : known;
            }
        }
        for (const auto& [label, finding] : largest) {
            svg_ += label.empty() ? ""
                                  : fmt::format(R"(<g stroke-width="5" font-weight="bold">{}</g>)",
                                                label_over(*finding->position, label));
        }
    }

    void paint_link(const Point& from, const Point& to) {
        if (has(from.z) || has(to.z)) {
            svg_ +=
                line_through(std::array{from, to},
                             fmt::format(R"svg(stroke="{}" stroke-width="2" marker-end="url(#head)")svg", link_colour));
        }
    }

    [[nodiscard]] bool is_labelled(std::uint32_t island) const {
        const std::span largest =
            std::span{scene_.island_order}.first(std::min(most_island_labels, scene_.island_order.size()));
        return std::ranges::find(largest, island) != largest.end();
    }

    /// An island is marked all the way round, on each storey that it has a part of.
    void paint_finding(const Finding& finding) {
        const std::optional<std::uint32_t> island = scene_.island_of(finding);
        const bool is_here =
            has(finding.position ? finding.position->z : storey_height(scene_.outline(finding.subject)));
        std::string outline = is_here && !island && finding.ground.empty() ? path_of(finding.subject) : "";
        if (island) {
            std::ranges::for_each(walls_[*island], [&](HalfEdgeId wall) { outline += path_of(wall); });
        }
        if (is_here && !finding.edges.empty()) {
            outline.clear();
            std::ranges::for_each(finding.edges, [&](const auto& ends) { outline += path_through(ends); });
        }
        const std::string gap = finding.gap ? measure_between({finding.gap->from, finding.gap->to}, 3) : "";
        if (!is_here && outline.empty() && gap.empty()) {
            return;
        }
        svg_ += fmt::format(
            R"(<g stroke="{0}" fill="{0}" fill-opacity=".3" stroke-width="2.5"><title>{1}</title><path d="{2}"/>{3})",
            marker_colours[static_cast<std::size_t>(finding.severity)], xml_escaped(finding.message), outline, gap);
        if (is_here && finding.position) {
            svg_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="7"/>)", x_of(finding.position->x),
                                y_of(finding.position->y));
            svg_ +=
                island && is_labelled(*island) ? label_over(*finding.position, fmt::format("island {}", *island)) : "";
        }
        svg_ += "</g>\n";
    }

    /// Each run of legs that touch this storey.
    [[nodiscard]] std::string legs_of(std::span<const Point> points, std::string_view style) const {
        std::string lines;
        std::size_t first = 0;
        for (std::size_t last = 0; last < points.size(); ++last) {
            if (last + 1 == points.size() || std::max(points[last].z, points[last + 1].z) < panel_.floor ||
                std::min(points[last].z, points[last + 1].z) >= panel_.ceiling) {
                lines += last > first ? line_through(points.subspan(first, last + 1 - first), style) : "";
                first = last + 1;
            }
        }
        return lines;
    }

    void paint_route(const RouteAnswer& answer) {
        svg_ += fmt::format(R"(<g stroke="{0}" fill="{0}" stroke-width="2.5"><title>{1} {2}</title>)",
                            answer.broken_rule().empty() ? kept_route_colour : broken_route_colour,
                            xml_escaped(route_name(answer)), xml_escaped(route_verdict(answer)));
        const std::span<const Point> way = answer.points.empty() ? answer.approach : answer.points;
        if (answer.radius > 0) {
            svg_ += legs_of(
                way, fmt::format(R"(stroke-opacity=".15" stroke-width="{:.1f}")", 2 * answer.radius * panel_.scale));
        }
        svg_ += legs_of(way, answer.points.empty() ? cut_route_style : "");
        if (!answer.approach.empty() && has(answer.approach.back().z)) {
            svg_ += fmt::format(R"(<path d="M{:.1f} {:.1f}m-6 -6l12 12m0 -12l-12 12" stroke-width="3.5"/>)",
                                x_of(answer.approach.back().x), y_of(answer.approach.back().y));
        }
        if (answer.gap || answer.width) {
            svg_ += measure_between(answer.gap ? std::array{answer.gap->from, answer.gap->to} : answer.narrowest, 4);
        }
        for (const AnsweredEnd* const end : {&answer.start, &answer.goal}) {
            if (end->at && has(end->at->z)) {
                svg_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4"{}/>{})", x_of(end->at->x),
                                    y_of(end->at->y), end == &answer.start ? R"( fill="#fff")" : "",
                                    label_over(*end->at, shorten(end->name)));
            }
        }
        svg_ += "</g>\n";
    }

    const Scene& scene_;
    const GroundMesh& mesh_;
    SvgPanel panel_;
    bool is_turned_;
    /// Those of each island that are on this storey.
    std::map<std::uint32_t, std::vector<HalfEdgeId>> walls_;
    std::string svg_;
};

} // namespace

std::string ground_paint(std::string_view rule) {
    const GroundStyle& style = ground_style(rule);
    return style.pattern.empty() ? std::string{style.colour} : fmt::format("url(#{})", style.rule);
}

std::string_view island_fill(const Scene& scene, std::uint32_t island) {
    return scene.is_comparison ? "#e2e8f0" : scene.island_colours[island];
}

std::string paint_panel(const Scene& scene, const SvgPanel& panel) {
    return PanelPainter{scene, panel}.paint();
}

} // namespace navcheck
