#include "api/verbs.hpp"
#include "diff_promises.hpp"
#include "invariants.hpp"

#include <navcheck/diff.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const std::span bytes{data, size};
    const fuzz::Pick pick = fuzz::picking_from(bytes);
    if (const int kind = pick(0, 3); kind < static_cast<int>(fuzz::FloorKind::newel)) {
        const GroundMesh floor = fuzz::make_floor(pick, static_cast<fuzz::FloorKind>(kind), 4 * pick(10, 30));
        const std::string broken = fuzz::broken_cut_off_promise(floor, pick(0, 1) * pick(1, 10), pick);
        fuzz::require(broken.empty(), broken.c_str());
        return 0;
    }
    // Any faces at all.
    const RunSettings settings{.radius = pick(0, 1) * pick(1, 10), .tolerance = pick(0, 10)};
    const Outcome one = run(Document{fuzz::mesh_from(bytes.last(size / 2))}, diff_input_settings(settings));
    const Outcome other = run(Document{fuzz::mesh_from(bytes.first(size / 2))}, diff_input_settings(settings));
    const Report forwards = diff(one, other, settings).report;
    const Report backwards = diff(other, one, settings).report;
    fuzz::require(forwards.count("ground-lost") == backwards.count("ground-gained") &&
                      forwards.count("route-lost") == backwards.count("route-gained"),
                  "swapping the two swaps lost and gained");
    const Report unchanged = diff(one, one, settings).report;
    fuzz::require(unchanged.count(Severity::warning) + unchanged.count(Severity::note) == 0,
                  "a mesh is the same as itself");
    return 0;
}
