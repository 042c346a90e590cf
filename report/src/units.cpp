// Rules and repairs write their sentences in mesh units, each position as "(x, y, z)" and each area as "area of N".
// They are spelt anew here, so that no rule, a user's own included, need know of other units.

#include "base/numbers.hpp"
#include "geometry/point_text.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "units_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {
namespace {

PolygonMesh frame_of(const ShownUnits& shown) {
    return {.axes = shown.axes, .placement = shown.placement};
}

/// Takes a number, and what must follow it, from the start of a text.
std::optional<double> take_number(std::string_view& text, std::string_view after) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.e+-"));
    digits.remove_suffix(digits.ends_with('.') ? 1 : 0);
    if (!text.substr(digits.size()).starts_with(after)) {
        return std::nullopt;
    }
    text.remove_prefix(digits.size() + after.size());
    return parse_real(digits);
}

std::optional<Point> take_position(std::string_view& text) {
    std::string_view rest = text.substr(1);
    const std::array numbers{take_number(rest, ", "), take_number(rest, ", "), take_number(rest, ")")};
    if (!numbers[0] || !numbers[1] || !numbers[2]) {
        return std::nullopt;
    }
    text = rest;
    return Point{*numbers[0], *numbers[1], *numbers[2]};
}

bool leads_to_no_position(std::string_view text) {
    constexpr std::array<std::string_view, 6> words{"offset ", "scale ", "translation ", "about ", "tile ", "tile at "};
    return std::ranges::any_of(words, [&](std::string_view word) { return text.ends_with(word); });
}

/// `is_own`: the positions are the file's own, as the rules about polygons give them.
std::string respelt(const ShownUnits& shown, std::string_view text, bool is_own) {
    if (shown.units == Units::mesh || (is_own && shown.units == Units::source)) {
        return std::string{text};
    }
    std::string result;
    bool is_quoted = false;
    while (!text.empty()) {
        std::string_view rest = text;
        const bool may_be_position = !is_quoted && text.front() == '(' && !leads_to_no_position(result);
        if (const std::optional<Point> at = may_be_position ? take_position(rest) : std::nullopt) {
            result += position_text(shown, is_own ? in_mesh_units(frame_of(shown), *at) : *at);
        } else if (const std::optional<double> area =
                       !is_quoted && result.ends_with("area of ") ? take_number(rest, "") : std::nullopt) {
            result += area_text(shown, *area);
        } else {
            is_quoted = is_quoted != (text.front() == '"');
            result += text.front();
            rest = text.substr(1);
        }
        text = rest;
    }
    return result;
}

} // namespace

Point ShownUnits::position(const Point& at) const {
    ShownUnits upright = *this;
    upright.placement.up = UpAxis::z;
    upright.axes = Axes::space;
    return units == Units::mesh ? at : in_own_units(frame_of(units == Units::blender ? upright : *this), at);
}

double ShownUnits::area(double in_mesh_units) const {
    return units == Units::mesh ? in_mesh_units : in_mesh_units / placement.scale / placement.scale;
}

ShownUnits shown_units(Units units, const Document& document, const Placement& placement) {
    return {units == Units::source && !document.import_record ? Units::mesh : units, placement,
            document.polygons ? document.polygons->axes : Axes::space};
}

std::string position_text(const ShownUnits& shown, const Point& at) {
    if (shown.units == Units::mesh) {
        return point_text(at);
    }
    const auto rounded = [](double value) { return std::round(value * 100) / 100; };
    const Point own = shown.position({rounded(at.x), rounded(at.y), rounded(at.z)});
    return fmt::format("({:.9g}, {:.9g}, {:.9g})", own.x, own.y, own.z);
}

std::string area_text(const ShownUnits& shown, double area) {
    return shown.units == Units::mesh ? number_text(area) : fmt::format("{:.7g}", shown.area(area));
}

std::string in_units(const ShownUnits& shown, std::string_view text) {
    return respelt(shown, text, false);
}

Outcome in_units(Outcome outcome) {
    const auto respell = [&](Remark& remark, bool is_own) {
        remark.message = respelt(outcome.units, remark.message, is_own);
        remark.detail = respelt(outcome.units, remark.detail, is_own);
    };
    for (Finding& finding : outcome.report.findings) {
        // What could not be read is quoted as the file has it.
        if (outcome.rules.find(finding.rule) != nullptr) {
            respell(finding, std::ranges::find(polygon_rules(), finding.rule, &Rule::name) != polygon_rules().end());
        }
    }
    for (std::vector<Change>* const changes : {&outcome.changes, &outcome.refusals}) {
        std::ranges::for_each(*changes, [&](Change& change) { respell(change, false); });
    }
    std::ranges::for_each(outcome.notes, [&](std::string& note) { note = in_units(outcome.units, note); });
    outcome.notes.push_back(
        fmt::format("positions and areas are {}; lengths and options are in mesh units, {} to one of those",
                    outcome.units.units == Units::blender ? "as Blender shows them" : "in the source's units and axes",
                    outcome.units.placement.scale));
    return outcome;
}

} // namespace navcheck
