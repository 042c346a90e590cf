#include "base/text.hpp"
#include "reporter.hpp"
#include "validate/route_survey.hpp"
#include "view/scene.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck {
namespace {

constexpr std::array<std::string_view, 8> island_colours{"#bfdbfe", "#bbf7d0", "#e9d5ff", "#fef3c7",
                                                         "#a5f3fc", "#d9f99d", "#c7d2fe", "#e7e5e4"};
constexpr std::array<std::string_view, 3> marker_colours{"#dc2626", "#d97706", "#2563eb"};
constexpr std::string_view kept_route_colour = "#047857";
constexpr std::string_view broken_route_colour = "#be123c";
constexpr std::string_view measure_colour = "#c026d3";
constexpr double picture_width = 800;
constexpr double picture_margin = 30;
constexpr double legend_row = 24;

class SvgPainter {
public:
    explicit SvgPainter(const Scene& scene) : scene_(scene), mesh_(scene.document.mesh) {
        const double width = std::max(scene.frame.max.x - scene.frame.min.x, 1.0);
        const double height = std::max(scene.frame.max.y - scene.frame.min.y, 1.0);
        scale_ = std::min((picture_width - 2 * picture_margin) / width, (mesh_.face_count() < 10 ? 360 : 900) / height);
        left_ = (picture_width - width * scale_) / 2;
        map_height_ = std::ceil(height * scale_ + 2 * picture_margin);
    }

    std::string paint() {
        const double height = map_height_ + legend_row * static_cast<double>(scene_.report.counts.size() +
                                                                             (scene_.routes.empty() ? 3 : 5));
        svg_ = fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="sans-serif" font-size="15" stroke-linejoin="round" stroke-linecap="round">)"
            "\n"
            R"(<rect width="{0}" height="{1}" fill="#fff"/><svg width="{0}" height="{2}">)"
            "\n",
            picture_width, height, map_height_);
        paint_faces();
        paint_grounds();
        std::for_each(scene_.report.findings.rbegin(), scene_.report.findings.rend(),
                      [&](const Finding& finding) { paint_finding(finding); });
        std::ranges::for_each(scene_.routes, [&](const RouteAnswer& answer) { paint_route(answer); });
        svg_ += "</svg>\n";
        paint_legend();
        return svg_ + "</svg>\n";
    }

private:
    [[nodiscard]] double x_of(double x) const { return left_ + (x - scene_.frame.min.x) * scale_; }
    [[nodiscard]] double y_of(double y) const { return picture_margin + (scene_.frame.max.y - y) * scale_; }

    [[nodiscard]] std::string path_of(const Subject& subject) const {
        std::string path;
        for (const Vertex& corner : scene_.outline(subject)) {
            path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x_of(corner.x), y_of(corner.y));
        }
        return path.empty() ? path : path + 'Z';
    }

    [[nodiscard]] std::string_view colour_of_island(std::uint32_t island) const {
        return scene_.is_comparison ? "#e2e8f0" : island_colours[island % island_colours.size()];
    }

    static std::string_view paint_of(std::string_view rule) {
        return is_striped(rule) ? "url(#stripes)" : ground_colour(rule);
    }

    /// Over every storey, since a change must not be hidden; the smaller ones on top.
    void paint_grounds() {
        std::vector<const Finding*> findings;
        std::ranges::transform(scene_.report.findings, std::back_inserter(findings),
                               [](const Finding& finding) { return &finding; });
        std::erase_if(findings, [](const Finding* finding) { return finding->ground.empty(); });
        std::ranges::stable_sort(findings, {}, [](const Finding* finding) {
            return std::pair{is_striped(finding->rule), -finding->area.value_or(0)};
        });
        if (!findings.empty()) {
            svg_ += fmt::format(
                R"svg(<pattern id="stripes" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="5" height="8" fill="{}"/></pattern>)svg",
                ground_colour("ground-lost"));
        }
        for (const Finding* const finding : findings) {
            svg_ += fmt::format(R"(<path fill="{}" opacity=".85" d=")", paint_of(finding->rule));
            std::ranges::for_each(finding->ground,
                                  [&](std::span<const Point> polygon) { svg_ += path_through(polygon) + 'Z'; });
            svg_ += fmt::format("\"><title>{}</title></path>\n", xml_escaped(finding->message));
        }
    }

    /// From the lowest up, so that upper floors hide lower ones.
    void paint_faces() {
        std::vector<std::pair<float, FaceId>> order;
        for (const FaceId face : mesh_.face_ids()) {
            const std::vector<Vertex> corners = scene_.outline(face);
            order.emplace_back(corners.empty() || std::isnan(corners[0].z) ? 0 : corners[0].z, face);
        }
        std::ranges::sort(order);
        const double thinness = mesh_.face_count() > 5000 ? 0.3 : 1;
        svg_ += fmt::format(R"(<g stroke="#94a3b8" stroke-width="{:.2f}">)"
                            "\n",
                            0.6 * thinness);
        for (const auto& [height, face] : order) {
            svg_ += fmt::format(R"(<path d="{}" fill="{}"/>)", path_of(face),
                                colour_of_island(scene_.islands.of_face[face.index()]));
            for (const HalfEdgeId edge : half_edges(face)) {
                if (!scene_.links.twin(edge)) {
                    svg_ += fmt::format(R"(<path d="{}" stroke="#1e293b" stroke-width="{:.1f}"/>)", path_of(edge),
                                        2 * thinness);
                }
            }
            svg_ += '\n';
        }
        svg_ += "</g>\n";
    }

    void paint_finding(const Finding& finding) {
        svg_ += fmt::format(
            R"(<g stroke="{0}" fill="{0}" fill-opacity=".3" stroke-width="2.5"><title>{1}</title><path d="{2}"/>)",
            marker_colours[static_cast<std::size_t>(finding.severity)], xml_escaped(finding.message),
            finding.ground.empty() ? path_of(finding.subject) : "");
        if (finding.position) {
            svg_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="7"/>)", x_of(finding.position->x),
                                y_of(finding.position->y));
        }
        svg_ += "</g>\n";
    }

    [[nodiscard]] std::string path_through(std::span<const Point> points) const {
        std::string path;
        for (const Point& point : points) {
            path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x_of(point.x), y_of(point.y));
        }
        return path;
    }

    [[nodiscard]] std::string line_through(std::span<const Point> points, std::string_view style) const {
        return points.empty() ? "" : fmt::format(R"(<path d="{}" fill="none" {}/>)", path_through(points), style);
    }

    void paint_route(const RouteAnswer& answer) {
        svg_ += fmt::format(R"(<g stroke="{0}" fill="{0}" stroke-width="2.5"><title>{1} {2}</title>)",
                            answer.broken_rule().empty() ? kept_route_colour : broken_route_colour,
                            xml_escaped(route_name(answer)), xml_escaped(route_verdict(answer)));
        if (answer.radius > 0) {
            svg_ += line_through(answer.points, fmt::format(R"(stroke-opacity=".15" stroke-width="{:.1f}")",
                                                            2 * answer.radius * scale_));
        }
        svg_ += line_through(answer.points, "");
        const std::string measure = fmt::format(R"(stroke="{}" stroke-width="4")", measure_colour);
        if (answer.gap || answer.width) {
            svg_ += line_through(answer.gap ? std::array{answer.gap->from, answer.gap->to} : answer.narrowest, measure);
        }
        for (const AnsweredEnd* const end : {&answer.start, &answer.goal}) {
            if (end->at) {
                svg_ += fmt::format(
                    R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="4"{2}/><text x="{0:.1f}" y="{1:.1f}" dy="-11" stroke="none" fill="#0f172a" font-size="13" text-anchor="middle">{3}</text>)",
                    x_of(end->at->x), y_of(end->at->y), end == &answer.start ? R"( fill="#fff")" : "",
                    xml_escaped(shorten(end->name)));
            }
        }
        svg_ += "</g>\n";
    }

    void paint_legend() {
        double y = map_height_;
        const auto row = [&](const std::string& symbol, const std::string& text) {
            svg_ += fmt::format(R"svg(<g transform="translate({} {})">{}<text x="26" y="13">{}</text></g>)svg"
                                "\n",
                                picture_margin, y, symbol, xml_escaped(text));
            y += legend_row;
        };
        row(fmt::format(R"(<rect width="16" height="16" fill="{}"/>)", colour_of_island(0)),
            fmt::format("{}: {} in {}, {} units wide", scene_.title, count_text(mesh_.face_count(), "face"),
                        count_text(scene_.islands.count, "island"),
                        number_text(scene_.frame.max.x - scene_.frame.min.x)));
        row(R"(<path d="M0 8H16" stroke="#1e293b" stroke-width="2"/>)", "wall (an external edge)");
        if (!scene_.routes.empty()) {
            row(fmt::format(R"(<path d="M0 8H16" stroke="{}" stroke-width="2.5"/>)", kept_route_colour),
                "route, from a hollow dot to a full one; red if it is not as required");
            row(fmt::format(R"(<path d="M0 8H16" stroke="{}" stroke-width="4"/>)", measure_colour),
                "the passage that limits its width, or the gap that blocks it");
        }
        for (const RuleCount& entry : scene_.report.counts) {

            row(!scene_.fill_of(entry.rule).empty()
                    ? fmt::format(R"(<rect width="16" height="16" fill="{}"/>)", paint_of(entry.rule))
                    : fmt::format(
                          R"(<circle cx="8" cy="8" r="7" stroke="{0}" fill="{0}" fill-opacity=".3" stroke-width="2.5"/>)",
                          marker_colours[static_cast<std::size_t>(entry.severity)]),
                fmt::format("{}: {}", entry.rule, count_text(entry.count, to_string(entry.severity))));
        }
    }

    const Scene& scene_;
    const GroundMesh& mesh_;
    double scale_ = 1;
    double left_ = 0;
    double map_height_ = 0;
    std::string svg_;
};

} // namespace

Result<std::string> draw_svg(const Outcome& outcome) {
    return guarded([&] { return SvgPainter{Scene{outcome}}.paint(); });
}

} // namespace navcheck
