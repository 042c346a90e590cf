// Messages keep their positions, lengths and areas as typed arguments, which are spelt here. So no rule, not even a
// user's own, needs to know of other units.

#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/table.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"
#include "report/units_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {
namespace {

std::string with_decimals(double value, int decimals) {
    if (!(std::abs(value) < 1e15)) {
        return fmt::format("{:.6g}", value);
    }
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals != 0) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    return text == "-0" ? "0" : text;
}

/// Enough for a tenth of a mesh unit, which is a millimetre by default. For pixels two are enough.
int decimals_of(const ShownUnits& shown) {
    const int finest = static_cast<int>(std::clamp(std::ceil(std::log10(shown.placement.scale) + 0.999), 0.0, 9.0));
    return shown.unit == LengthUnit::pixels ? 2 : finest;
}

/// What is small keeps two digits, and so never reads as nothing.
std::string measure_text(double value, int decimals) {
    const double needed = std::abs(value) > 0 ? std::min(1 - std::floor(std::log10(std::abs(value))), 9.0) : 0;
    return with_decimals(value, static_cast<int>(std::max<double>(decimals, needed)));
}

/// The spelling of an argument in other units than the mesh's. Nothing if it is spelt as the message has it.
std::optional<std::string> spelling_of(const ShownUnits& shown, const Message::Value& value) {
    if (const Point* const point = std::get_if<Point>(&value)) {
        return position_text(shown, *point);
    }
    if (const Length* const length = std::get_if<Length>(&value)) {
        return length_text(shown, *length);
    }
    if (const Area* const area = std::get_if<Area>(&value)) {
        return area_text(shown, area->value);
    }
    if (const auto* const own = std::get_if<SourcePoint>(&value);
        own != nullptr && !own->is_flat && shown.units == Units::blender) {
        return position_text(shown, from_known_units(shown.placement, own->at));
    }
    return std::nullopt;
}

/// A mesh unit is meant to be a centimetre or finer. So a smaller scale says that the file is not in metres, unless
/// its format does.
LengthUnit unit_of(const FormatRow& row, const Placement& placement) {
    if (placement.axes == Axes::plane_y_down) {
        return LengthUnit::pixels;
    }
    // An editor exports its own numbers whatever the format says, and a scale of 1 is how a user tells us so.
    const bool is_stated = row.is_in_metres && (row.kind == FileKind::engine_mesh || placement.scale != 1);
    return is_stated || placement.scale >= 100 ? LengthUnit::metres
           : placement.scale == 1              ? LengthUnit::centimetres
                                               : LengthUnit::unnamed;
}

} // namespace

Placement ShownUnits::shown_placement() const {
    Placement shown = placement;
    if (units == Units::blender && shown.world) {
        for (Point* const part : {&shown.world->x, &shown.world->y, &shown.world->z, &shown.world->origin}) {
            *part = {-part->x, -part->z, part->y};
        }
    } else if (units == Units::blender) {
        shown.up = UpAxis::z;
        shown.axes = Axes::space;
    }
    return shown;
}

Point ShownUnits::position(const Point& at) const {
    return units == Units::mesh ? at : to_known_units(shown_placement(), at);
}

double ShownUnits::area(double in_mesh_units) const {
    return units == Units::mesh ? in_mesh_units : in_mesh_units / placement.scale / placement.scale;
}

ShownUnits units_of_format(Units units, Format format, const Placement& placement) {
    return {units, placement, unit_of(row_of(format), placement), true};
}

ShownUnits shown_units(Units units, const Document& document, const PlacementOptions& placement) {
    const bool has_source = document.import_record.has_value();
    const std::optional<Placement> as_read =
        has_source && document.origins ? document.origins->placement : std::nullopt;
    ShownUnits shown = units_of_format(
        units == Units::source && !has_source ? Units::mesh : units, document.format,
        as_read.value_or(placement.or_defaults(document.polygons ? document.polygons->placement.axes : Axes::space)));
    shown.has_source = has_source;
    return shown;
}

std::string_view symbol_of(LengthUnit unit) {
    constexpr std::array<std::string_view, 4> symbols{"units", "m", "cm", "px"};
    return symbols[static_cast<std::size_t>(unit)];
}

std::string position_text(const ShownUnits& shown, const Point& at) {
    if (shown.units == Units::mesh) {
        return point_text(at);
    }
    const Point own = shown.position(at);
    const int decimals = decimals_of(shown);
    return fmt::format("({}, {}{})", with_decimals(own.x, decimals), with_decimals(own.y, decimals),
                       shown.shown_placement().axes == Axes::space ? ", " + with_decimals(own.z, decimals) : "");
}

std::string length_text(const ShownUnits& shown, Length length) {
    if (shown.units == Units::mesh || (length.is_for_option && shown.unit == LengthUnit::unnamed)) {
        return number_text(length.value);
    }
    // What mesh units would round to nothing is an error of the floats.
    const double own = std::round(length.value * 100) / 100 / shown.placement.scale;
    return length.is_for_option ? fmt::format("{}{}", with_decimals(own, decimals_of(shown) + 2), symbol_of(shown.unit))
                                : fmt::format("{} {}", measure_text(own, decimals_of(shown)), symbol_of(shown.unit));
}

std::string area_text(const ShownUnits& shown, double area) {
    if (shown.units == Units::mesh) {
        return number_text(area);
    }
    const std::string number =
        measure_text(shown.area(area), shown.unit == LengthUnit::metres || shown.unit == LengthUnit::unnamed ? 2 : 0);
    return shown.unit == LengthUnit::unnamed ? number + " square units"
                                             : fmt::format("{} {}²", number, symbol_of(shown.unit));
}

double height_of_origin(const Placement& placement) {
    return from_known_units(placement, {}).z;
}

std::string height_text(const ShownUnits& shown, double height) {
    return shown.units == Units::mesh
               ? fmt::format("{:.0f}", height)
               : with_decimals((height - height_of_origin(shown.placement)) / shown.placement.scale,
                               std::max(decimals_of(shown) - 1, 0));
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

SpeltOutcome::SpeltOutcome(const Outcome& given) : given_(given) {
    if (given.units.units == Units::mesh) {
        return;
    }
    Outcome& outcome = respelt_.emplace(given);
    const auto respell = [&](Message& message) { message = in_units(given.units, message); };
    const auto respell_cause = [&](std::optional<Cause>& cause) {
        if (cause) {
            respell(cause->text);
            respell(cause->remedy);
        }
    };
    const auto respell_remark = [&](Remark& remark) {
        respell(remark.message);
        respell(remark.detail);
        respell_cause(remark.cause);
    };
    std::ranges::for_each(outcome.report.findings, respell_remark);
    std::ranges::for_each(outcome.changes, respell_remark);
    std::ranges::for_each(outcome.refusals, respell_remark);
    std::ranges::for_each(outcome.notes, respell);
    std::ranges::for_each(outcome.report.hints, respell, &Hint::message);
    for (RouteAnswer& answer : outcome.routes) {
        respell_cause(answer.cause);
        if (answer.bar) {
            respell(answer.bar->what);
            respell(answer.bar->options);
        }
    }
}

} // namespace navcheck
