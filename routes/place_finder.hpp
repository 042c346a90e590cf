#pragma once

#include "routes/walked_mesh.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

struct FoundPlace {
    AnsweredEnd end;
    /// On the walked mesh. Nothing if it is off that.
    std::optional<GroundPoint> ground;
};

/// Stands places on a walked mesh, by their coordinates or by the names of a document's markers.
class PlaceFinder {
public:
    /// The markers are those of `named`, which is the mesh's given document or the one that this was repaired from.
    PlaceFinder(const WalkedMesh& mesh, const Level& named, double reach);

    /// One for each match, in order of name. A name that matches nothing gives one that is off the mesh.
    [[nodiscard]] std::vector<FoundPlace> find(const RoutePlace& place) const;

    /// An end that has been placed before, on another mesh.
    [[nodiscard]] FoundPlace find_again(const AnsweredEnd& end, bool has_height) const;

private:
    struct Named {
        std::string name;
        GroundedPosition position;
        ElementId element{};
    };

    [[nodiscard]] FoundPlace placed(AnsweredEnd end, const std::optional<GroundPoint>& ground, bool has_height) const;
    [[nodiscard]] std::string why_unknown(const std::string& name) const;

    const WalkedMesh& mesh_;
    double reach_;
    /// In order of name.
    std::vector<Named> markers_;
};

} // namespace navcheck
