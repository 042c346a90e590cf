#include "routes/place_finder.hpp"
#include "base/glob.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navcheck {

PlaceFinder::PlaceFinder(const WalkedMesh& mesh, const Level& named, double reach) : mesh_(mesh), reach_(reach) {
    const Document& document = named.ground();
    const bool is_given = &named == &mesh.given();
    for (const Marker& marker : document.markers) {
        markers_.push_back({marker.name, {marker.at, {}}});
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

std::vector<FoundPlace> PlaceFinder::find(const RoutePlace& place) const {
    if (place.name.empty()) {
        const Point at{place.x, place.y, place.z.value_or(0)};
        return {placed({.at = at},
                       place.z ? mesh_.ground().stand(at, reach_) : mesh_.ground().stand(at.x, at.y, reach_),
                       place.z.has_value())};
    }
    const std::span<const Named> exact = std::ranges::equal_range(markers_, place.name, {}, &Named::name);
    std::vector<FoundPlace> found;
    for (const Named& marker : exact.empty() ? std::span{markers_} : exact) {
        if (!exact.empty() || name_matches(place.name, marker.name)) {
            found.push_back(placed({marker.name, marker.position.at, {}, marker.element},
                                   mesh_.stand(marker.position, reach_), true));
        }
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
    const Point& at = *end.at;
    return placed({end.name, at},
                  has_height ? mesh_.ground().stand(at, reach_) : mesh_.ground().stand(at.x, at.y, reach_), has_height);
}

FoundPlace PlaceFinder::placed(AnsweredEnd end, const std::optional<GroundPoint>& ground, bool has_height) const {
    if (ground) {
        end.at = ground->at;
        end.subject = end.subject.element ? end.subject : mesh_.source_of(ground->face);
        return {std::move(end), ground};
    }
    const Point given = end.at.value_or(Point{});
    end.problem = say("{}{} is off the mesh", end.name.empty() ? "" : in_quotes(end.name) + " at ", given);
    if (const std::optional<GroundPoint> nearest =
            has_height ? mesh_.ground().nearest_ground(given) : mesh_.ground().stand(given.x, given.y, INFINITY)) {
        end.problem += say(": the nearest ground is at {}, and --reach is {}", nearest->at, number_text(reach_));
    } else {
        end.at.reset();
    }
    return {std::move(end), std::nullopt};
}

std::string PlaceFinder::why_unknown(const std::string& name) const {
    if (markers_.empty()) {
        return fmt::format("no place is named {}, and this file names none; give it as X,Y or X,Y,Z", in_quotes(name));
    }
    std::vector<std::string_view> names;
    std::ranges::transform(markers_, std::back_inserter(names),
                           [](const Named& marker) -> std::string_view { return marker.name; });
    std::vector<std::string> nearest;
    for (const std::string_view near : nearest_names(name, names, 3)) {
        nearest.push_back(in_quotes(near));
    }
    return fmt::format("no place is named {}; the nearest names are {}", in_quotes(name), fmt::join(nearest, ", "));
}

} // namespace navcheck
