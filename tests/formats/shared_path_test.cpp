#include "formats/importing.hpp"

#include <cmath>

namespace navcheck::test {
namespace {

const std::string ramp_obj = "v 0 0 0\nv 0 0 2\nv 3 1 2\nv 3 1 0\nf 1 2 3 4\n";

std::string hint_for(const std::string& content, const ImportOptions& options) {
    const Report report = validate(imported(content, options));
    return report.hints.empty() ? "no hint" : report.hints[0].message;
}

} // namespace

TEST(Import, PlacesAndRoundsAsStated) {
    EXPECT_THAT(extent(imported(ramp_obj)), ElementsAre(0, -200, 0, 300, 0, 100));
    EXPECT_THAT(extent(imported(ramp_obj, {{.scale = 1.25, .offset = Point{-0.5, 0, 1}}})),
                ElementsAre(-1, -3, 1, 3, 0, 2.25));
    EXPECT_THAT(extent(imported(ramp_obj, {{.up = UpAxis::z}})), ElementsAre(0, 0, 0, 300, 100, 200));
    const Document mirrored = imported(ramp_obj, {{.mirror = true}});
    EXPECT_THAT(extent(mirrored), ElementsAre(-300, -200, 0, 0, 0, 100));
    EXPECT_THAT(errors_of(mirrored.mesh), IsEmpty());
    EXPECT_THAT(mirrored.import_record->notes.at(0),
                HasSubstr("y up, scale 100 and offset (0, 0, 0), mirrored; it reaches from (-300, -200, 0)"));
}

TEST(Import, HintsNameTheOptionThatCures) {
    EXPECT_THAT(hint_for(ramp_obj, {{.flip = true}}), HasSubstr("--flip"));
    EXPECT_THAT(hint_for(obj_of(square()), {{.up = UpAxis::z}}), HasSubstr("--up"));
    EXPECT_THAT(hint_for(ramp_obj, {{.scale = 0.01}}), HasSubstr("larger --scale"));
    EXPECT_THAT(hint_for(ramp_obj, {{.scale = 1e6}}), HasSubstr("smaller --scale"));
    EXPECT_THAT(hint_for("box 2 2 2", {}), HasSubstr("--generate"));
    EXPECT_THAT(hint_for(ramp_obj, {.placement = {.flip = true}, .ground = GroundFrom::walkable_faces}),
                HasSubstr("try --flip"));
    EXPECT_THAT(hint_for(ramp_obj, {.ground = GroundFrom::walkable_faces, .agent = {.max_slope = 5}}),
                HasSubstr("--max-slope"));
    EXPECT_THAT(hint_for("v 0 0 0", {}), HasSubstr("no polygons"));
}

TEST(Import, WeldsOnlyWhatCoincides) {
    const auto two_faces = [](double rise, bool weld) {
        return measure(*import_polygons(
                           {{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {9, 0, rise}, {9, 9, 0}, {0, 9, rise}, {5, 5, 5}},
                            {0, 1, 2, 3, 4, 5}},
                           {{UpAxis::z, 1}, weld}))
            .vertex_count;
    };
    EXPECT_EQ(two_faces(0.01, true), 4U);
    EXPECT_EQ(two_faces(0.02, true), 6U);
    EXPECT_EQ(two_faces(0, false), 6U);
    EXPECT_FALSE(import_polygons({{{0, 0, 0}}, {0, 0, 1}}));
    EXPECT_FALSE(import_polygons({{{0, 0, 0}}, {0, 0}}));
    EXPECT_FALSE(import_polygons({{{0, 0, NAN}}, {0, 0, 0}}));
}

TEST(Import, NumbersMaterialsByFirstUseAndSkipsChosenNumbers) {
    const std::string obj =
        obj_of(square()) +
        "usemtl never\nusemtl wet stone\nf 1 3 2\nusemtl Material #25\nf 1 3 2\nusemtl mud\nf 1 3 2\n";
    const auto types = [&](const ImportOptions& options) {
        const GroundMesh mesh = imported(obj, options).mesh;
        std::vector<int> found;
        for (const FaceId face : mesh.face_ids()) {
            found.push_back(mesh.attribute(face, FaceAttribute::surface_type).value_or(-1));
        }
        return found;
    };
    EXPECT_THAT(types({}), ElementsAre(-1, -1, 0, 1, 2));
    EXPECT_THAT(types({.surfaces = {{"Material #25", 0}}}), ElementsAre(-1, -1, 1, 0, 2));
}

RC_GTEST_PROP(Import, OneLevelInEachFormatGivesOneMesh, ()) {
    std::mt19937 random = seeded();
    const GroundMesh level = shuffled(random_level(random), random);
    GroundMesh first = imported(obj_of(level)).mesh;
    RC_ASSERT(errors_of(first).empty());
    RC_ASSERT(measure({first}).area == measure({level}).area);
    RC_ASSERT(measure({first}).connection_count == measure({level}).connection_count);
    for (const auto writer : {lua_of, milkshape_of, glb_of}) {
        RC_ASSERT(imported(writer(level)).mesh == first);
    }
    for (const FaceId face : first.face_ids()) {
        first.set_attribute(face, FaceAttribute::surface_type, 0);
    }
    RC_ASSERT(imported(face_list_of(level)).mesh == first);
}

RC_GTEST_PROP(Import, OneReversedOrExtraFaceIsOneFinding, ()) {
    std::mt19937 random = seeded();
    const GroundMesh level = shuffled(random_level(random), random);
    const FaceId face{random() % level.face_count()};
    const auto [a, b, c] = half_edges(face);
    for (int kind = 0; kind < 3; ++kind) {
        GroundMesh mesh = level;
        const FaceId changed = kind == 0 ? face : mesh.add_face({mesh.start(a), mesh.start(b), mesh.start(c)});
        if (kind != 1) {
            reverse_face(mesh, changed);
        }
        const Report report = validate(imported(obj_of(mesh)));
        RC_ASSERT(report.count(Severity::error) + report.count(Severity::warning) == 1U);
        RC_ASSERT(report.count("island") == validate({level}).count("island"));
    }
}

RC_GTEST_PROP(Import, TriangulatesConcavePolygonsWithCornersInLine, ()) {
    std::mt19937 random = seeded();
    // A skyline, with a corner at every unit of its outline.
    Polygons polygons;
    const int width = pick(random, 1, 12);
    double area = 0;
    int y = 0;
    for (int x = 0; x < width; ++x) {
        polygons.positions.push_back({1.0 * x, 0});
    }
    for (int x = width; x >= 0; --x, polygons.positions.push_back({x + 1.0, 1.0 * y})) {
        const int height = x == 0 ? 1 : pick(random, 1, 4);
        area += x == 0 ? 0 : height;
        for (; y != height; y += y < height ? 1 : -1) {
            polygons.positions.push_back({1.0 * x, 1.0 * y});
        }
    }
    for (std::uint32_t index = 0; index < polygons.positions.size(); ++index) {
        polygons.indices.push_back(index);
    }
    std::ranges::rotate(polygons.indices, polygons.indices.begin() + pick(random, 0, 3));
    polygons.sizes.push_back(polygons.indices.size());
    const Document document = *import_polygons(polygons, {{UpAxis::z, 10}});
    RC_ASSERT(labels(validate(document)) == Names{});
    RC_ASSERT(measure(document).area == 100 * area);
}

} // namespace navcheck::test
