#include "courses.hpp"
#include "invariants.hpp"

#include <navcheck/detour.hpp>
#include <navcheck/import.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const fuzz::Pick pick = fuzz::picking_from({data, size});
    if (pick(0, 3) == 0) {
        const std::string broken = fuzz::broken_generation_promise(fuzz::make_course(pick, 1));
        fuzz::require(broken.empty(), broken.c_str());
        return 0;
    }
    // Any triangles at all, round the corner at which four tiles meet.
    const double max_slope = 10.0 * pick(1, 9);
    const double max_step = 10.0 * pick(0, 20);
    const double cell_size = pick(2, 40) / 2.0;
    const double height = 10.0 * pick(1, 20);
    const ImportOptions options{
        .placement = {UpAxis::z, 1},
        .ground = GroundFrom::generation,
        .agent = {.radius = 5.0 * pick(0, 3), .height = height, .max_step = max_step, .max_slope = max_slope},
        .cell_size = cell_size,
        .threads = 1};
    const double unit = options.cell_size_or_default() / 4;
    const double corner = 128 * cell_size;
    Polygons soup;
    for (int count = pick(3, 30); count > 0; --count) {
        soup.positions.push_back(
            {corner + unit * pick(-100, 100), corner + unit * pick(-100, 100), unit * pick(0, 3) * pick(0, 30)});
    }
    for (int count = 3 * pick(1, 30); count > 0; --count) {
        soup.indices.push_back(static_cast<std::uint32_t>(pick(0, static_cast<int>(soup.positions.size()) - 1)));
    }
    const Result<Document> document = import_polygons(soup, options);
    fuzz::require(document || document.failure().message.find("give --flip") != std::string::npos,
                  "a small level is generated, unless it is inside out");
    if (document && document->mesh.face_count() != 0) {
        const Loaded loaded = load(*document, {.rules = RuleSet::errors()});
        fuzz::require(bool{loaded}, "generated ground is valid");
        fuzz::check_mesh(loaded.mesh());
        fuzz::require(bool{build_detour_tiles(loaded.mesh(), {}, {.generated_cell = cell_size})},
                      "generated ground is written for Detour");
    }
    return 0;
}
