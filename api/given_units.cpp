#include "api/given_units.hpp"
#include "api/mesh_options.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/mesh_info.hpp"
#include "navmesh/placement.hpp"
#include "report/units_text.hpp"
#include "routes/surveyor.hpp"

#include <map>

namespace navcheck {
namespace {

bool is_area(std::string_view option) {
    return option == "min-area";
}

bool is_size_of_agent(std::string_view option) {
    return option == "radius" || option == "agent-radius" || option == "agent-height" || option == "max-step";
}

/// A 2D file has no heights, so a project's options for those do it no harm.
bool is_height(std::string_view option) {
    return option == "agent-height" || option == "max-step";
}

/// Takes the unit off the end of the text.
LengthUnit take_unit(std::string_view& text, bool is_squared) {
    for (const LengthUnit unit : {LengthUnit::centimetres, LengthUnit::metres, LengthUnit::pixels}) {
        for (const std::string_view power : {is_squared ? "2" : "", is_squared ? "²" : ""}) {
            if (const std::string ending = fmt::format("{}{}", symbol_of(unit), power);
                to_lower(text).ends_with(ending)) {
                text = trim(text.substr(0, text.size() - ending.size()));
                return unit;
            }
        }
    }
    return LengthUnit::unnamed;
}

/// `per_unit` is how many mesh units a metre or a pixel is.
double scaled(const WrittenLength& length, double per_unit) {
    const double factor = length.unit == LengthUnit::centimetres ? per_unit / 100 : per_unit;
    const double value = length.number * factor * (is_area(length.option) ? factor : 1);
    // 0.57 times 100 is a hair under 57, and a door of just that width must still fit.
    return parse_real(fmt::format("{:.13g}", value)).value_or(value);
}

double as_usual(const WrittenLength& length) {
    return length.unit == LengthUnit::unnamed ? length.number : scaled(length, Placement{}.scale);
}

bool is_slip(const WrittenLength& length, const ShownUnits& file) {
    constexpr double least_agent = 5;
    return length.unit == LengthUnit::unnamed && file.has_source && file.unit == LengthUnit::metres &&
           file.placement.scale >= 100 && is_size_of_agent(length.option) && length.number > 0 &&
           length.number < least_agent;
}

double bare_length(const WrittenLength& length, std::optional<Units> units, const ShownUnits& file) {
    if (!units || !length.counting.unversioned_file.empty()) {
        return length.number;
    }
    if (is_slip(length, file)) {
        refuse(
            FailureKind::bad_value,
            "--{0} {1} is surely a slip: this level is in metres, and a bare number is in mesh units; write {1}m or, "
            "if it is meant, {2:.9g}cm",
            length.option, length.number, length.number * 100 / file.placement.scale);
    }
    return file.unit == LengthUnit::pixels && units != Units::mesh ? scaled(length, file.placement.scale)
                                                                   : length.number;
}

double length_on(const ShownUnits& file, const WrittenLength& length, std::optional<Units> given_units) {
    if (length.unit == LengthUnit::unnamed) {
        return bare_length(length, length.counting.units ? length.counting.units : given_units, file);
    }
    const bool is_2d = file.unit == LengthUnit::pixels;
    if (is_2d != (length.unit == LengthUnit::pixels) && !(is_2d && is_height(length.option))) {
        refuse(FailureKind::bad_value, "--{} {}{} cannot apply: {}", length.option, length.number,
               symbol_of(length.unit),
               is_2d ? "this file is 2D, and counts in px" : "this file is not in pixels, so give m or cm");
    }
    return is_2d || file.unit == LengthUnit::metres ? scaled(length, file.placement.scale) : as_usual(length);
}

/// Two numbers leave out the axis of the world that is nearest to the mesh's own up. This finds the third, at the
/// mesh's own height 0.
Point on_floor_of(const Pose& pose, const RoutePlace& place) {
    const Point up = pose.y;
    const bool is_y = std::abs(up.y) >= std::max(std::abs(up.x), std::abs(up.z));
    const bool is_z = std::abs(up.z) >= std::abs(up.x);
    const Point missing = is_y ? Point{0, 1, 0} : is_z ? Point{0, 0, 1} : Point{1, 0, 0};
    const Point at = is_y ? Point{place.x, 0, place.y} : is_z ? Point{place.x, place.y, 0} : Point{0, place.x, place.y};
    return at + missing * (dot(pose.origin - at, up) / dot(missing, up));
}

/// Where the numbers of a place are if they count in `units`.
Point place_on(ShownUnits file, const RoutePlace& place, Units units) {
    if (units == Units::mesh || (units == Units::source && !file.has_source)) {
        return {place.x, place.y, place.z.value_or(0)};
    }
    file.units = units;
    const Placement placement = file.shown_placement();
    const bool is_y_up = placement.axes == Axes::space && placement.up == UpAxis::y;
    Point at = from_known_units(placement, place.z           ? Point{place.x, place.y, *place.z}
                                           : placement.world ? on_floor_of(*placement.world, place)
                                           : is_y_up         ? Point{place.x, 0, place.y}
                                                             : Point{place.x, place.y, 0});
    at.z = place.z ? at.z : 0;
    return at;
}

void settle(RoutePlace& place, const ShownUnits& file, std::optional<Units> given_units) {
    if (!place.name.empty()) {
        return;
    }
    const Units units = place.counting.units.value_or(given_units.value_or(Units::mesh));
    const Point at = place_on(file, place, units);
    if (const Point other =
            place_on(file, place, place.counting.unversioned_file.empty() ? Units::mesh : Units::source);
        other != at) {
        place.other_reading = other;
    }
    place.x = at.x;
    place.y = at.y;
    place.z = place.z ? std::optional{at.z} : std::nullopt;
    place.counting.units = Units::mesh;
}

void settle(RequiredRoute& route, const ShownUnits& file, std::optional<Units> given_units) {
    settle(route.start, file, given_units);
    settle(route.goal, file, given_units);
    for (const WrittenLength& length : route.written_lengths) {
        const Result<double> value = guarded([&] { return length_on(file, length, given_units); });
        if (!value) {
            refuse(FailureKind::bad_value, "{}{}{}", route.origin, route.origin.empty() ? "" : ": ",
                   value.failure().message.substr(2));
        }
        if (*value != as_usual(length)) {
            (length.option == "radius"     ? route.radius
             : length.option == "max-step" ? route.max_step
                                           : route.max_length) =
                std::min(*value, length.option == "max-length" ? *value : double{largest_max_coord});
        }
    }
}

/// For each navcheck.toml that has no version, its places that could be read in two ways.
std::map<std::string, std::vector<const RoutePlace*>> unversioned_places(const RunSettings& settings) {
    std::map<std::string, std::vector<const RoutePlace*>> places;
    const auto add = [&](const RoutePlace& place) {
        if (place.other_reading && !place.counting.unversioned_file.empty()) {
            places[place.counting.unversioned_file].push_back(&place);
        }
    };
    if (settings.start) {
        add(*settings.start);
    }
    if (settings.task != Task::route || settings.goals.empty()) {
        std::ranges::for_each(settings.routes, add, &RequiredRoute::start);
        std::ranges::for_each(settings.routes, add, &RequiredRoute::goal);
    }
    return places;
}

} // namespace

double length_value(std::vector<WrittenLength>& written, std::string_view option, std::string_view text, double least,
                    double most) {
    std::string_view digits = text;
    const LengthUnit unit = take_unit(digits, is_area(option));
    const std::optional<double> number = parse_real(digits);
    if (number && unit == LengthUnit::unnamed && *number > 0 && *number < least && !is_area(option)) {
        refuse(FailureKind::bad_value, "{0} is less than {1} mesh unit; give it a unit, as {0}m or {0}cm", *number,
               least);
    }
    if (!number || !(*number >= (unit == LengthUnit::unnamed ? least : 0) && *number <= most)) {
        refuse(FailureKind::bad_value, "{} is not a number from {} to {}, with {} or no unit", in_quotes(text), least,
               most, is_area(option) ? "m2, cm2, px2" : "m, cm, px");
    }
    std::erase_if(written, [&](const WrittenLength& earlier) { return earlier.option == option; });
    written.push_back({std::string{option}, *number, unit});
    return std::clamp(as_usual(written.back()), least, most);
}

RunSettings in_mesh_units(RunSettings settings, const ShownUnits& file) {
    const std::vector<WrittenLength> written = settings.written_lengths;
    for (const WrittenLength& length : written) {
        const double value = length_on(file, length, settings.given_units);
        const MeshOption& option = *std::ranges::find(mesh_options(), length.option, &MeshOption::name);
        // The option holds the value to its own range.
        RunSettings unchanged;
        const Result<bool> is_in_range = guarded([&] {
            option.apply(value == as_usual(length) ? unchanged : settings, fmt::format("{}", value));
            return true;
        });
        if (!is_in_range) {
            refuse(FailureKind::bad_value,
                   "--{}: in this file that is {} mesh units, which is out of its range; --scale sets their size",
                   option.name, value);
        }
    }
    settings.written_lengths = written;
    if (std::optional<RoutePlace>& start = settings.start; start && start->name.empty()) {
        const bool is_main_island = settings.validation.start == Point{start->x, start->y, start->z.value_or(0)};
        settle(*start, file, settings.given_units);
        if (is_main_island) {
            settings.validation.start = {start->x, start->y, start->z.value_or(0)};
        }
    }
    std::ranges::for_each(settings.goals, [&](RoutePlace& goal) { settle(goal, file, settings.given_units); });
    std::ranges::for_each(settings.routes, [&](RequiredRoute& route) { settle(route, file, settings.given_units); });
    return settings;
}

void require_one_reading(const Level& level, const RunSettings& settings) {
    const Reach reach = reach_for(level, settings);
    for (const auto& [file, places] : unversioned_places(settings)) {
        // Most are far outside by one reading, and then no index is needed.
        const std::optional<Bounds> bounds = bounds_of(level.ground().mesh);
        const auto is_inside = [&](const RoutePlace* place) {
            const Point at = place->other_reading.value_or(Point{});
            return length_from_above(space_between({bounds->min, bounds->max}, {at, at})) <= reach.sideways;
        };
        if (!bounds || !std::ranges::all_of(places, is_inside)) {
            continue;
        }
        const WalkedMesh mesh{level, {{.max_coord = largest_max_coord}}};
        const auto lands = [&](const RoutePlace* place, const Point& at) {
            // A start that only picks the main island may be at any height over it.
            const bool is_over = settings.start && place == &*settings.start && mesh.ground().ground_at(at);
            return is_over ||
                   FoundPlace{.given = at, .has_height = place->z.has_value()}.stand_on(mesh.ground(), reach);
        };
        const auto lands_twice = [&](const RoutePlace* place) {
            return lands(place, {place->x, place->y, place->z.value_or(0)}) &&
                   lands(place, place->other_reading.value_or(Point{}));
        };
        if (mesh.refusals().empty() && std::ranges::all_of(places, lands_twice)) {
            refuse(FailureKind::bad_value,
                   "the places in {} are on the ground both in mesh units and in this file's own coordinates; at its "
                   "top, write `version = 1` for mesh units, or `version = 2` for the file's own",
                   file);
        }
    }
}

void explain_readings(const RunSettings& settings, Outcome& outcome) {
    const ShownUnits& file = outcome.units;
    const auto explain = [&](const WrittenLength& length) {
        const bool may_be_pixels = file.unit == LengthUnit::pixels && length.unit == LengthUnit::unnamed &&
                                   length.number > 0 && length.number < file.placement.scale &&
                                   !is_height(length.option);
        if (!length.counting.unversioned_file.empty() && (may_be_pixels || is_slip(length, file))) {
            Message note = say("{} has no version, so its {} of {} is in mesh units, which is {}; give it a unit",
                               length.counting.unversioned_file, length.option, length.number,
                               length_text({Units::source, file.placement, file.unit}, {length.number}));
            if (std::ranges::find(outcome.notes, note) == outcome.notes.end()) {
                outcome.notes.push_back(std::move(note));
            }
        }
    };
    std::ranges::for_each(settings.written_lengths, explain);
    for (const RequiredRoute& route : settings.routes) {
        std::ranges::for_each(route.written_lengths, explain);
    }
    const auto add_advice = [&](std::string_view name, Message& message) {
        if (name == "start-off-mesh" && settings.start && settings.start->other_reading && outcome.level &&
            nearest_faces(outcome.level->ground().mesh, std::array{*settings.start->other_reading}).front()) {
            message += other_reading_text(*settings.start);
        }
    };
    std::ranges::for_each(outcome.report.hints, [&](Hint& hint) { add_advice(hint.id, hint.message); });
    std::ranges::for_each(outcome.refusals, [&](Change& refusal) { add_advice(refusal.action, refusal.message); });
}

} // namespace navcheck
