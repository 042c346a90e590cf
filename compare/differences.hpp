#pragma once

#include "compare/patch.hpp"

#include <navcheck/mesh.hpp>
#include <navcheck/pathfinder.hpp>
#include <navcheck/progress.hpp>

#include <map>

namespace navcheck::compare {

/// One of the two meshes.
struct Version {
    /// It need not be valid: faces with no area, or with a corner that is missing or wild, are no ground.
    const GroundMesh& mesh;
    const Links& links;
    /// False if it is not valid. Routes are compared only if both are.
    bool can_be_walked = true;
    std::vector<Link> connections{};
    /// Surface types that stand for other numbers in the comparison.
    std::map<std::int32_t, std::int64_t> renumbered_surfaces{};
};

struct DiffOptions {
    double max_step = 50;
    /// Strips narrower than this are ignored, along ground that both meshes have.
    double tolerance = 2;
    Agent agent{};
    std::uint32_t max_work = 500;
    bool compares_routes = true;
    /// A way that is twice as long is a detour if it has grown by this much too. Nothing if none are sought.
    std::optional<double> least_detour{};
    /// It makes no difference to the result.
    bool uses_a_thread = false;
    Progress progress{};
};

/// Which ways a piece has lost.
enum class Severed : std::uint8_t { both_ways, way_in, way_out };

/// Ground that both meshes have, and that only one of them joins to the larger rest.
struct CutOff {
    Patch patch;
    Severed severed = Severed::both_ways;
    /// Where that way leaves it.
    GroundPoint crossing{};
    bool crosses_by_link = false;
};

/// What one mesh has and the other lacks. Its faces are those of the mesh that has it.
struct Surplus {
    std::vector<Patch> ground;
    std::vector<CutOff> routes;
    /// Ground that the other has with another surface type.
    std::vector<Patch> surfaces;
};

/// A way between two places that both meshes have, which is much longer in the newer.
struct Detour {
    std::array<Point, 2> ends;
    double before = 0;
    double after = 0;
    /// Where the old way was shut, and the area of the ground that is lost there.
    Point at;
    double lost_area = 0;
};

struct Differences {
    Surplus lost;
    /// Without `surfaces`, which would be the same again.
    Surplus gained;
    std::vector<Detour> detours;
};

/// Refuses if the limit of work is passed.
Differences find_differences(const Version& before, const Version& after, const DiffOptions& options);

/// The one-way links of one mesh for which the other has none between the same places. Seams are among them.
std::vector<Link> links_only_in(const Version& own, const Version& other, const DiffOptions& options);

/// The first patch that a route runs over, or passes within `radius` of. Null if there is none.
const Patch* first_patch_on(std::span<const Point> route, double radius, std::span<const Patch> patches,
                            double max_step);

} // namespace navcheck::compare
