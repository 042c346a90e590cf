// Messages keep their positions and areas as typed arguments, which are spelt here. So no rule, not even a user's own,
// needs to know of other units.

#include "base/say.hpp"
#include "base/text.hpp"
#include "navmesh/placement.hpp"
#include "report/units_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {
namespace {

/// The spelling of an argument in other units than the mesh's. Nothing if it is spelt as the message has it.
std::optional<std::string> spelling_of(const ShownUnits& shown, const Message::Value& value) {
    if (const Point* const point = std::get_if<Point>(&value)) {
        return position_text(shown, *point);
    }
    if (const Area* const area = std::get_if<Area>(&value)) {
        return area_text(shown, std::round(area->value * 100) / 100);
    }
    if (const auto* const own = std::get_if<SourcePoint>(&value);
        own != nullptr && !own->is_flat && shown.units == Units::blender) {
        return position_text(shown, to_mesh_units(shown.placement, own->at));
    }
    return std::nullopt;
}

} // namespace

Point ShownUnits::position(const Point& at) const {
    Placement shown = placement;
    if (units == Units::blender) {
        shown.up = UpAxis::z;
        shown.axes = Axes::space;
    }
    return units == Units::mesh ? at : to_source_units(shown, at);
}

double ShownUnits::area(double in_mesh_units) const {
    return units == Units::mesh ? in_mesh_units : in_mesh_units / placement.scale / placement.scale;
}

ShownUnits shown_units(Units units, const Document& document, const PlacementOptions& placement) {
    return {units == Units::source && !document.import_record ? Units::mesh : units,
            placement.or_defaults(document.polygons ? document.polygons->placement.axes : Axes::space)};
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

std::string in_units(const ShownUnits& shown, const Message& message) {
    if (shown.units == Units::mesh) {
        return message;
    }
    std::string text;
    std::size_t done = 0;
    for (const Message::Argument& argument : message.arguments()) {
        const std::optional<std::string> spelling = spelling_of(shown, argument.value);
        // A caller may have shortened the text since.
        if (spelling && argument.first + argument.size <= message.size()) {
            text.append(message, done, argument.first - done).append(*spelling);
            done = argument.first + argument.size;
        }
    }
    return text.append(message, done);
}

Outcome in_units(Outcome outcome) {
    const auto respell = [&](Remark& remark) {
        remark.message = in_units(outcome.units, remark.message);
        remark.detail = in_units(outcome.units, remark.detail);
    };
    std::ranges::for_each(outcome.report.findings, respell);
    std::ranges::for_each(outcome.changes, respell);
    std::ranges::for_each(outcome.refusals, respell);
    std::ranges::for_each(outcome.notes, [&](Message& note) { note = in_units(outcome.units, note); });
    outcome.notes.push_back(
        say("positions and areas are {}; lengths and options are in mesh units, {} to one of those",
            outcome.units.units == Units::blender ? "as Blender shows them" : "in the source's units and axes",
            outcome.units.placement.scale));
    return outcome;
}

} // namespace navcheck
