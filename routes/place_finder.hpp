#pragma once

#include "routes/walked_mesh.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

struct FoundPlace {
    AnsweredEnd end{};
    /// On the walked mesh. Nothing if it is off that.
    std::optional<GroundPoint> ground{};
    /// As it was given.
    Point given{};
    bool has_height = true;
    /// That of a marker in a scene.
    std::optional<std::uint32_t> map{};
    /// Null unless it is a marker of the document.
    const Marker* marker = nullptr;

    /// Where it stands on any ground.
    [[nodiscard]] std::optional<GroundPoint> stand_on(const GroundIndex& index, Reach reach) const {
        return has_height ? index.stand(given, reach) : index.stand(given.x, given.y, reach);
    }
};

/// The end of a sentence that says how else a place that has an `other_reading` may have been meant.
std::string other_reading_text(const RoutePlace& place);

/// Stands places on a walked mesh, by their coordinates or by the names of a document's markers.
class PlaceFinder {
public:
    /// The markers are those of `named`, which is the mesh's given document or the one that this was repaired from.
    PlaceFinder(const WalkedMesh& mesh, const Level& named, Reach reach);

    /// One for each match, in order of name or path. A name that matches nothing gives one that is off the mesh.
    [[nodiscard]] std::vector<FoundPlace> find(const RoutePlace& place) const;

    [[nodiscard]] FoundPlace find(const Point& at, bool has_height, std::string name = {}) const;
    /// An end that has been placed before, on another mesh.
    [[nodiscard]] FoundPlace find_again(const AnsweredEnd& end, bool has_height) const;

private:
    struct Named {
        std::string name;
        GroundedPosition position;
        ElementId element{};
        std::optional<std::uint32_t> map{};
        /// Null for one that is no marker of the document.
        const Marker* marker = nullptr;
    };

    /// Each with the name under which it was found.
    [[nodiscard]] std::vector<std::pair<std::string_view, const Named*>> matches_of(std::string_view name) const;
    [[nodiscard]] FoundPlace placed(FoundPlace place) const;
    [[nodiscard]] std::string why_unknown(const std::string& name) const;

    const WalkedMesh& mesh_;
    Reach reach_;
    /// In order of name.
    std::vector<Named> markers_;
};

} // namespace navcheck
