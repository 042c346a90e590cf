#pragma once

#include "support/meshes.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <cstring>
#include <map>
#include <set>

namespace navcheck::test {

template <class T>
T value_at(const std::string& bytes, std::size_t offset) {
    T value;
    std::memcpy(&value, &bytes.at(offset), sizeof value);
    return value;
}

template <class T>
std::string bytes_of(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
std::string patched(std::string bytes, std::size_t offset, const T& value) {
    return bytes.replace(offset, sizeof value, bytes_of(value));
}

/// The tiles of a set in the demo's layout.
Names tiles_of(const std::string& set);

/// A tile set, loaded by Detour itself. Ground polygons are numbered through all tiles.
struct RealDetour {
    explicit RealDetour(const std::string& set);

    static std::array<float, 3> at(const Point& point);
    [[nodiscard]] Point middle(std::size_t polygon) const;
    /// Directed, between ground polygons.
    [[nodiscard]] std::set<std::pair<std::size_t, std::size_t>> links() const;
    [[nodiscard]] std::size_t count_components() const;
    /// From the polygon nearest to one point to that nearest to the other. `reach` is sideways, in metres.
    [[nodiscard]] bool arrives(const Point& from, const Point& to, float reach = 0.001F) const;

    Names tiles;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons;
    std::map<dtPolyRef, std::size_t> numbers;
};

struct Jump {
    Point from;
    Point to;
    bool both_ways = false;
};

/// In metres and degrees.
struct RecastAgent {
    float radius = 0.4F;
    float height = 1.8F;
    float climb = 0.4F;
    float slope = 45;
};

/// One tile with cells of 0.2 by 0.1, by all the steps of Recast's own demo.
std::string baked_for(const GroundMesh& level, const RecastAgent& agent);

/// A tile set that Recast bakes from a level, in metres, with cells of 0.2 and tiles of so many cells.
std::string baked_by_recast(const GroundMesh& level, int tile_cells, const std::vector<Jump>& jumps = {});

} // namespace navcheck::test
