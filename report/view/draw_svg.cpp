// Lays out a still picture: one panel for each storey, and a legend.

#include "base/text.hpp"
#include "report/reporter.hpp"
#include "report/units_text.hpp"
#include "report/view/storeys.hpp"
#include "report/view/svg_panel.hpp"

#include <algorithm>

namespace navcheck {
namespace {

constexpr double picture_margin = 30;
constexpr double legend_row = 24;

struct LegendEntry {
    std::string symbol;
    std::string text;
};

std::vector<LegendEntry> legend_of(const Scene& scene) {
    const auto square = [](std::string_view fill) {
        return fmt::format(R"(<rect width="16" height="16" fill="{}"/>)", fill);
    };
    const auto line = [](std::string_view style) {
        return fmt::format(R"(<path d="M0 8H16" stroke-width="2.5" {}/>)", style);
    };
    const auto line_in = [&](std::string_view colour) { return line(fmt::format(R"(stroke="{}")", colour)); };
    const ShownUnits& units = scene.outcome.units;
    std::vector<LegendEntry> legend{{"", fmt::format("{}: {} in {}, {}{} wide", scene.title, scene.size_text(),
                                                     count_text(scene.islands.count, "island"),
                                                     length_text(units, {scene.frame.max.x - scene.frame.min.x}),
                                                     units.units == Units::mesh ? " units" : "")}};
    for (const std::string& rule : scene.report.errors_off) {
        // A picture has no text that wraps.
        constexpr std::size_t longest_row = 70;
        if (rule == scene.report.errors_off.front() || legend.back().text.size() > longest_row) {
            legend.push_back({"", "not checked: " + rule});
        } else {
            legend.back().text += ", " + rule;
        }
    }
    if (scene.islands.count > 1 && !scene.is_comparison) {
        legend.push_back(
            {square(island_fill(scene, scene.island_order[0])), "the main island; the others have other colours"});
    }
    legend.push_back({line(wall_style), scene.outcome.file_engine != nullptr ? "wall: an edge with no polygon across it"
                                                                             : "wall: an edge with no face across it"});
    if (!scene.broken_connections.empty()) {
        legend.push_back({line(broken_connection_style), "broken connection"});
    }
    if (!scene.off_mesh_links.empty()) {
        legend.push_back({line_in(link_colour), "off-mesh connection"});
    }
    if (!scene.routes.empty()) {
        legend.push_back(
            {line_in(kept_route_colour), "route, from a hollow dot to a full one; red if it is not as required"});
    }
    if (std::ranges::any_of(scene.routes, [](const RouteAnswer& answer) { return !answer.approach.empty(); })) {
        legend.push_back({line(fmt::format(R"(stroke="{}" {})", broken_route_colour, cut_route_style)),
                          "how far the agent gets, up to the cross"});
    }
    if (!scene.routes.empty() ||
        std::ranges::any_of(scene.report.findings, [](const Finding& finding) { return finding.gap.has_value(); })) {
        legend.push_back({line_in(measure_colour), "the gap that parts two floors, or a route's narrowest place"});
    }
    for (const RuleCount& entry : scene.report.counts) {
        legend.push_back(
            {scene.fill_of(entry.rule) != nullptr
                 ? square(ground_paint(entry.rule))
                 : fmt::format(
                       R"(<circle cx="8" cy="8" r="7" stroke="{0}" fill="{0}" fill-opacity=".3" stroke-width="2.5"/>)",
                       marker_colours[static_cast<std::size_t>(entry.severity)]),
             fmt::format("{}: {}", entry.rule, count_text(entry.count, to_string(entry.severity)))});
    }
    return legend;
}

std::string definitions_for(const Scene& scene) {
    std::string definitions;
    for (const RuleCount& entry : scene.report.counts) {
        if (const GroundStyle* const style = scene.fill_of(entry.rule); style != nullptr && !style->pattern.empty()) {
            definitions += fmt::format(
                R"(<pattern id="{0}" width="{1}" height="{1}" patternUnits="userSpaceOnUse"><rect width="{1}" height="{1}" fill="{2}" opacity="{3}"/><path d="{4}" fill="{5}"/></pattern>)",
                style->rule, ground_tile, style->colour, style->is_gone ? 0.15 : 1, style->pattern, style->ink);
        }
    }
    if (!scene.off_mesh_links.empty()) {
        definitions += fmt::format(
            R"(<marker id="head" orient="auto" overflow="visible"><path d="M-4 -2L0 0L-4 2" fill="none" stroke="{}"/></marker>)",
            link_colour);
    }
    return definitions;
}

std::string storey_title(const SvgPanel& panel, const ShownUnits& units) {
    const std::string unit = units.units == Units::mesh ? "" : fmt::format(" {}", symbol_of(units.unit));
    return std::isinf(panel.floor)     ? fmt::format("below height {}{}", height_text(units, panel.ceiling), unit)
           : std::isinf(panel.ceiling) ? fmt::format("above height {}{}", height_text(units, panel.floor), unit)
                                       : fmt::format("heights {} to {}{}", height_text(units, panel.floor),
                                                     height_text(units, panel.ceiling), unit);
}

std::string svg_of(const Scene& scene) {
    const std::vector<double> cuts = find_storey_cuts(scene);
    const double width = std::max(scene.frame.max.x - scene.frame.min.x, 1.0);
    const double height = std::max(scene.frame.max.y - scene.frame.min.y, 1.0);
    const std::size_t columns = cuts.empty() || width > 2 * height ? 1 : 2;
    const double panel_width = columns == 1 ? 800 : 600;
    const double heading = cuts.empty() ? 0 : legend_row;
    const double scale = std::min((panel_width - 2 * picture_margin) / width,
                                  (scene.document.mesh.face_count() < 10 ? 360 : 900) / height);
    const double panel_height = std::ceil(height * scale + 2 * picture_margin + heading);

    std::string body;
    double bottom = 0;
    for (std::size_t storey = 0; storey <= cuts.size(); ++storey) {
        const SvgPanel panel{(panel_width - width * scale) / 2, picture_margin + heading, scale,
                             storey == 0 ? -HUGE_VAL : cuts[storey - 1],
                             storey == cuts.size() ? HUGE_VAL : cuts[storey]};
        bottom += storey % columns == 0 ? panel_height : 0;
        body += fmt::format(
            "<svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">\n{}{}</svg>\n",
            panel_width * static_cast<double>(storey % columns), bottom - panel_height, panel_width, panel_height,
            cuts.empty() ? ""
                         : fmt::format(R"(<text x="{0}" y="{1}" font-weight="bold">{2}</text>)", picture_margin,
                                       heading, storey_title(panel, scene.outcome.units)),
            paint_panel(scene, panel));
    }
    for (const auto& [symbol, text] : legend_of(scene)) {
        body += fmt::format("<g transform=\"translate({} {})\">{}<text x=\"{}\" y=\"13\">{}</text></g>\n",
                            picture_margin, bottom, symbol, symbol.empty() ? 0 : 26, xml_escaped(text));
        bottom += legend_row;
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="sans-serif" font-size="15" stroke-linejoin="round" stroke-linecap="round">)"
        "\n"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n{2}{3}</svg>\n",
        panel_width * static_cast<double>(columns), bottom + legend_row, definitions_for(scene), body);
}

} // namespace

Result<std::string> draw_svg(const Outcome& outcome) {
    return guarded([&] { return svg_of(Scene{*SpeltOutcome{outcome}}); });
}

} // namespace navcheck
