#include <navcheck/load.hpp>

#include "formats/importing.hpp"
#include "support/built_level.hpp"
#include "support/level_files.hpp"

#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"

namespace navcheck::test {
namespace {

/// The most that sound ground moved, and the most that level ground did.
std::pair<double, double> ground_moves(const GroundMesh& before, const GroundMesh& after) {
    std::vector<Point> samples;
    std::vector<bool> is_level;
    for (const FaceId face : before.face_ids()) {
        if (const Triangle corners = before.triangle(face); cross(corners) < 0 && !is_upright(corners)) {
            std::ranges::copy(fuzz::samples_of(before, face), std::back_inserter(samples));
            is_level.resize(samples.size(), height_span(corners) == 0);
        }
    }
    std::vector<double> misses(samples.size(), INFINITY);
    for_each_face_at(after, samples, [&](std::size_t index, FaceId, double height) {
        misses[index] = std::min(misses[index], std::abs(height - samples[index].z));
    });
    for_each_face_at(before, samples, [&](std::size_t index, FaceId face, double) {
        misses[index] = cross(before.triangle(face)) > 0 ? 0 : misses[index];
    });
    std::pair<double, double> most;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        most = {std::max(most.first, misses[index]), std::max(most.second, is_level[index] ? misses[index] : 0)};
    }
    return most;
}

void expect_trustworthy(const Document& input, std::size_t islands, std::mt19937& random) {
    const RepairResult result = repair(input);
    ASSERT_TRUE(result) << result.refusals.at(0).message;
    const GroundMesh& mesh = result.document->mesh;
    EXPECT_EQ(measure({mesh}).island_count, islands);
    const auto [moved, tilted] = ground_moves(input.mesh, mesh);
    EXPECT_LT(moved, result.change_counts.contains("move-ground") ? 50 : 0.03);
    EXPECT_LT(tilted, 0.03);
    EXPECT_TRUE(fuzz::ground_of(repair({shuffled(input.mesh, random)}).document.value().mesh) == fuzz::ground_of(mesh));

    const Result<Encoded> obj = encode({mesh}, Format::obj);
    ASSERT_TRUE(obj) << obj.failure().message;
    const Document back = imported(obj->bytes);
    EXPECT_THAT(errors_of(back.mesh), IsEmpty());
    EXPECT_EQ(measure(back).island_count, islands);

    // Joining first clears the warnings, under which alone the way back is promised.
    const ValidateOptions options{.max_step = tallest_step(mesh)};
    const RepairResult clean = repair({mesh}, {options, true});
    ASSERT_TRUE(clean) << clean.refusals.at(0).message;
    EXPECT_LE(measure(*clean.document).island_count, islands);
    EXPECT_EQ(join_warnings(clean.report), 0U);
    const RepairResult again = repair({unwelded(clean.document->mesh)}, {options, true});
    EXPECT_TRUE(fuzz::ground_of(again.document.value().mesh) == fuzz::ground_of(clean.document->mesh));
}

} // namespace

TEST(RealLevels, KeepThePromisesAtAnyAngleInAFolder) {
    const char* const angles = std::getenv("NAVCHECK_TEST_ANGLES");
    for (const std::filesystem::path& path : level_files()) {
        const Document original = document_of(read_file(path));
        std::mt19937 random{11};
        for (int turn = 0; turn < (angles != nullptr ? std::stoi(angles) : 3); ++turn) {
            SCOPED_TRACE(path.string() + ", turn " + std::to_string(turn));
            BuiltLevel level{random};
            level.add(original.mesh);
            const Document input = level.imported();
            expect_trustworthy(input, measure(input).island_count, random);
        }
    }
}

} // namespace navcheck::test
