#include "routes/place_finder.hpp"
#include "base/glob.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navcheck {

PlaceFinder::PlaceFinder(const WalkedMesh& mesh, const Level& named, Reach reach) : mesh_(mesh), reach_(reach) {
    const Document& document = named.ground();
    const bool is_given = &named == &mesh.given();
    for (const Marker& marker : document.markers) {
        markers_.push_back({marker.name, {marker.at, {}}, {}, marker.map});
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
        return {find({place.x, place.y, place.z.value_or(0)}, place.z.has_value())};
    }
    const std::span<const Named> exact = std::ranges::equal_range(markers_, place.name, {}, &Named::name);
    std::vector<FoundPlace> found;
    for (const Named& marker : exact.empty() ? std::span{markers_} : exact) {
        if (!exact.empty() || name_matches(place.name, marker.name)) {
            found.push_back(placed({{marker.name, {}, {}, marker.element},
                                    mesh_.stand(marker.position, reach_),
                                    marker.position.at,
                                    true,
                                    marker.map}));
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
    if (const std::optional<GroundPoint> nearest =
            place.has_height ? mesh_.ground().nearest_ground(place.given) : place.stand_on(mesh_.ground(), INFINITY)) {
        end.at = place.given;
        end.problem +=
            say(": the nearest ground is at {}, and --reach is {}{}", nearest->at, number_text(reach_.sideways),
                reach_.sideways == reach_.upwards ? "" : " sideways and " + number_text(reach_.upwards) + " up");
    }
    return place;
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
