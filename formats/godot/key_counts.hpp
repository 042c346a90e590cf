#pragma once

#include "formats/godot/origin.hpp"

#include <map>

namespace navcheck::godot {

/// How many edges have each key, in each region and on each map, while edges come and go.
class KeyCounts {
public:
    /// Of all polygons that take part in joining. The mesh must outlive it.
    KeyCounts(const PolygonMesh& mesh, const Origin& origin);

    /// One more edge or, with a negative `change`, one fewer.
    void add(std::size_t group, const EdgeKey& key, int change);

    /// How many edges Godot has come to refuse since this was made. It is negative if they have become fewer.
    [[nodiscard]] int new_errors() const { return new_errors_; }
    /// The edges with a key that Godot tries to join to one of a region's, itself included.
    [[nodiscard]] int rivals(std::size_t group, const EdgeKey& key) const;

private:
    /// A region or a map, and a key.
    using Entry = std::pair<std::size_t, EdgeKey>;

    /// A sorted list of what there was at first, which is far quicker to make than any map, and the few changes.
    struct Table {
        std::vector<Entry> at_first;
        std::map<Entry, int> changes;

        [[nodiscard]] int count(const Entry& entry) const;
    };

    /// Returns the count that there was.
    int add_to(Table& table, const Entry& entry, int change);

    const PolygonMesh& mesh_;
    /// From 4.6 on, only an edge that is alone in its region goes on to the map.
    bool has_regions_;
    Table regions_;
    Table maps_;
    int new_errors_ = 0;
};

} // namespace navcheck::godot
