#include "routes/place_finder.hpp"
#include "base/glob.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
#include "validate/blockers.hpp"
#include "validate/filters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace navcheck {

std::string other_reading_text(const RoutePlace& place) {
    const std::string& file = place.counting.unversioned_file;
    return file.empty() ? "; in mesh units it would be on the mesh, so if it is in those, give --units mesh"
                        : fmt::format("; in the level's own coordinates it would be on the mesh, so if it is in those, "
                                      "write `version = 2` at the top of {}",
                                      file);
}

PlaceFinder::PlaceFinder(const WalkedMesh& mesh, const Level& named, Reach reach) : mesh_(mesh), reach_(reach) {
    const Document& document = named.ground();
    const bool is_given = &named == &mesh.given();
    for (const Marker& marker : document.markers) {
        markers_.push_back({marker.name, {marker.at, {}}, {}, marker.map, &marker});
    }
    for (SavedPlace& place : saved_places(document, named.twins())) {
        // Faces and elements have other numbers in a repaired document.
        place.position.lies_on_face = place.position.lies_on_face && is_given;
        const auto add = [&](std::string_view name) {
            markers_.push_back({std::string{name}, place.position, is_given ? place.element : ElementId{}});
        };
        const std::optional<std::string_view> id = document.tree[place.element].attribute("id");
        const std::optional<std::string_view> name = document.tree[place.element].attribute("name");
        if (id) {
            add(*id);
        }
        if (name && name != id) {
            add(*name);
        }
    }
    std::ranges::stable_sort(markers_, {}, &Named::name);
}

std::vector<std::pair<std::string_view, const PlaceFinder::Named*>>
PlaceFinder::matches_of(std::string_view name) const {
    std::vector<std::pair<std::string_view, const Named*>> matches;
    for (const Named& named :
         std::ranges::equal_range(markers_, name, {}, [](const Named& one) -> std::string_view { return one.name; })) {
        matches.emplace_back(named.name, &named);
    }
    const auto take_nodes = [&](const auto& is_meant) {
        for (const Named& named : matches.empty() ? std::span{markers_} : std::span<const Named>{}) {
            if (named.marker != nullptr && is_meant(*named.marker)) {
                matches.emplace_back(named.marker->path.empty() ? named.name : named.marker->path, &named);
            }
        }
        std::ranges::stable_sort(matches, {}, [](const auto& match) { return match.first; });
    };
    // A script writes a path with either of these before it.
    const std::string_view path = name.substr(name.starts_with("./") ? 2 : name.starts_with('$') ? 1 : 0);
    take_nodes([&](const Marker& node) { return !path.empty() && node.path == path; });
    if (constexpr std::string_view group = "group:"; name.starts_with(group)) {
        take_nodes([&](const Marker& node) {
            return std::ranges::find(node.groups, name.substr(group.size())) != node.groups.end();
        });
    }
    if (path.find('/') != std::string_view::npos) {
        take_nodes([&](const Marker& node) { return !node.path.empty() && glob_matches(path, node.path); });
    }
    for (const Named& named : matches.empty() ? std::span{markers_} : std::span<const Named>{}) {
        if (name_matches(name, named.name)) {
            matches.emplace_back(named.name, &named);
        }
    }
    return matches;
}

std::vector<FoundPlace> PlaceFinder::find(const RoutePlace& place) const {
    if (place.name.empty()) {
        FoundPlace found = find({place.x, place.y, place.z.value_or(0)}, place.z.has_value());
        if (!found.ground && place.other_reading &&
            FoundPlace{.given = *place.other_reading, .has_height = found.has_height}.stand_on(mesh_.ground(),
                                                                                               reach_)) {
            found.end.problem += other_reading_text(place);
        }
        return {std::move(found)};
    }
    std::vector<FoundPlace> found;
    for (const auto& [name, marker] : matches_of(place.name)) {
        found.push_back(placed({{std::string{name},
                                 {},
                                 {},
                                 marker->element,
                                 {},
                                 marker->marker != nullptr ? marker->marker->offset : std::nullopt},
                                mesh_.stand(marker->position, reach_),
                                marker->position.at,
                                true,
                                marker->map,
                                marker->marker}));
    }
    if (found.empty()) {
        found.push_back({{.name = place.name, .problem = why_unknown(place.name)}, std::nullopt});
    }
    return found;
}

FoundPlace PlaceFinder::find_again(const AnsweredEnd& end, bool has_height) const {
    if (!end.at || !end.problem.empty()) {
        return {end, std::nullopt};
    }
    return find(*end.at, has_height, end.name);
}

FoundPlace PlaceFinder::find(const Point& at, bool has_height, std::string name) const {
    FoundPlace place{{std::move(name)}, {}, at, has_height};
    place.ground = place.stand_on(mesh_.ground(), reach_);
    return placed(std::move(place));
}

FoundPlace PlaceFinder::placed(FoundPlace place) const {
    AnsweredEnd& end = place.end;
    if (place.ground) {
        end.at = place.ground->at;
        end.subject = end.subject.element ? end.subject : mesh_.source_of(place.ground->face);
        return place;
    }
    end.problem = say("{}{} is off the mesh", end.name.empty() ? "" : in_quotes(end.name) + " at ", place.given);
    end.problem += under_obstacle_text(mesh_.given().file(), place.given, place.has_height);
    if (const std::optional<GroundPoint> nearest =
            place.has_height ? mesh_.ground().nearest_ground(place.given) : place.stand_on(mesh_.ground(), INFINITY)) {
        end.at = place.given;
        end.problem += say(": the nearest ground is at {}, and --reach is {}{}", nearest->at, Length{reach_.sideways},
                           reach_.sideways == reach_.upwards || pixel_size(mesh_.given().file())
                               ? ""
                               : say(" sideways and {} up", Length{reach_.upwards}));
    }
    return place;
}

std::string PlaceFinder::why_unknown(const std::string& name) const {
    if (markers_.empty()) {
        return fmt::format("no place is named {}, and this file names none; give it as X,Y or X,Y,Z", in_quotes(name));
    }
    const bool is_group = name.starts_with("group:");
    const bool is_path = name.find('/') != std::string::npos;
    std::set<std::string_view> known;
    for (const Named& named : markers_) {
        if (is_group && named.marker != nullptr) {
            known.insert(named.marker->groups.begin(), named.marker->groups.end());
        } else if (!is_group) {
            known.insert(is_path && named.marker != nullptr && !named.marker->path.empty() ? named.marker->path
                                                                                           : named.name);
        }
    }
    const std::vector<std::string_view> names{known.begin(), known.end()};
    const std::string_view sought = std::string_view{name}.substr(is_group ? name.find(':') + 1 : 0);
    std::vector<std::string> nearest;
    for (const std::string_view near : nearest_names(sought, names, 3)) {
        nearest.push_back(in_quotes(near));
    }
    if (is_group) {
        return fmt::format("no node that has a place is in the group {}; {}{}", in_quotes(sought),
                           nearest.empty() ? "this file has no such groups" : "the nearest groups are ",
                           fmt::join(nearest, ", "));
    }
    return fmt::format("no place is named {}; the nearest names are {}", in_quotes(name), fmt::join(nearest, ", "));
}

} // namespace navcheck
