#include "formats/importing.hpp"

#include "geometry/vectors.hpp"

namespace navcheck::test {

class Omesh : public Workspace {
protected:
    Omesh() {
        write("frame.oshape", "# two holes\nfill 1 1 1 1\ncontour 4\nv 1 0\nv 1 2\nv 6 2\nv 6 0\nhole 4\nv 2 .5\nv 3 "
                              ".5\nv 3 1.5\nv 2 1.5\n"
                              "hole 3\nv 4 .5\nv 5 .5\nv 5 1.5\nmask 1\nv 9 9\nfill 0 0 0 1\nstroke 1\ncontour 2\nv 0 "
                              "0\nv 50 50\nmorph\nv nonsense\n");
    }

    [[nodiscard]] Document build(const std::string& text) const {
        write("shape.omesh", text);
        return *import_level(*Source::from_file(folder / "shape.omesh"), Format::omesh, {{UpAxis::z, 100'000}});
    }

    /// A closed surface with this volume faces outward everywhere.
    void expect_solid(const std::string& text, const std::vector<double>& bounds, double volume) const {
        SCOPED_TRACE(text);
        const Document document = build(text);
        double found = 0;
        std::map<std::array<double, 6>, int> edges;
        for (const HalfEdgeId edge : document.mesh.half_edge_ids()) {
            const auto at = [&](HalfEdgeId corner) { return to_point(document.mesh.corner(corner)) * 1e-5; };
            const Point a = at(edge);
            const Point b = at(next(edge));
            found -= dot(a, cross_product(b, at(previous(edge)))) / 18;
            ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
        EXPECT_TRUE(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
        EXPECT_NEAR(found, volume, volume / 100);
        EXPECT_THAT(errors_of(document.mesh), Not(testing::Contains(HasSubstr("zero-area"))));
        for (std::size_t i = 0; i < 6; ++i) {
            EXPECT_NEAR(extent(document)[i] * 1e-5,
                        bounds.size() == 6 ? bounds[i] : (i < 3 ? -bounds[i] : bounds[i - 3]), 0.005);
        }
    }
};

TEST_F(Omesh, EachSolidHasItsBoundsAndVolumeAndFacesOutward) {
    constexpr double pi = std::numbers::pi;
    expect_solid("box 2 4 6", {1, 2, 3}, 48);
    expect_solid("roundedbox 4 4 4 radius 1 segments 12", {2, 2, 2}, 8 + 24 + 6 * pi + 4 * pi / 3);
    expect_solid("roundedbox 2 2 2 radius 9 segments 16", {1, 1, 1}, 4 * pi / 3);
    expect_solid("roundedbox 2 4 6 radius 0", {1, 2, 3}, 48);
    expect_solid("wedge 2 4 6", {1, 2, 3}, 24);
    expect_solid("stairs 4 2 2 steps 4", {2, 1, 1}, 10);
    expect_solid("sphere radius 2 segments 64 rings 32", {2, 2, 2}, 32 * pi / 3);
    expect_solid("icosphere radius 1 subdivisions 3", {1, 1, 1}, 4 * pi / 3);
    expect_solid("cylinder radius 1 height 4 segments 64", {1, 2, 1}, 4 * pi);
    expect_solid("cone radius 1 height 3 segments 64", {1, 1.5, 1}, pi);
    expect_solid("capsule radius 1 height 2 segments 64 rings 16", {1, 2, 1}, 10 * pi / 3);
    expect_solid("capsule radius 1 height 0 segments 64 rings 16", {1, 1, 1}, 4 * pi / 3);
    expect_solid("torus radius 3 tube 1 segments 64 tubesegments 64", {4, 1, 4}, 6 * pi * pi);
    expect_solid("tube radius 2 inner 1 height 2 segments 64", {2, 1, 2}, 6 * pi);
    expect_solid("arch span 2 legs 3 thickness 1 depth 2 segments 32", {2, 2.5, 1}, 12 + 3 * pi);
    expect_solid("arch span 2 legs 0 thickness 1 depth 2 segments 32", {2, 1, 1}, 3 * pi);
    expect_solid("extrude shape frame.oshape depth 2 smoothsides", {1, 0, -1, 6, 2, 1}, 17);
    expect_solid("revolve shape frame.oshape segments 64", {-6, 0, -6, 6, 2, 6}, 70 * pi);
}

TEST_F(Omesh, ModifiersApplyInOneOrderHoweverTheyAreWritten) {
    expect_solid("BOX 1 1 1 At 10 0 0 flat rotate 90 90 0 uv box 2 2 smooth 30 scale -2 4 6", {8, -3, -1, 12, 3, 1},
                 48);
    expect_solid("extrude shape frame.oshape depth 2 rotate 0 0 90 scale 2", {-4, 2, -2, 0, 12, 2}, 136);
    EXPECT_THAT(extent(build("revolve shape frame.oshape sweep 90")), ElementsAre(0, 0, 0, 6e5, 2e5, 6e5));
}

TEST_F(Omesh, FlatShapesFaceUpAndCountsAreClamped) {
    for (const auto& [text, faces] :
         std::vector<std::pair<std::string, std::size_t>>{{"plane 4 2 segments 3 0", 6},
                                                          {"disc radius 1", 24},
                                                          {"disc radius 2 inner 1 segments -5", 6},
                                                          {"plane 90 1 segments 99999999999 1", 1024}}) {
        EXPECT_THAT(errors_of(imported(text).mesh), IsEmpty()) << text;
        EXPECT_EQ(imported(text).mesh.face_count(), faces) << text;
    }
    EXPECT_EQ(build("icosphere radius 1 subdivisions 9").mesh.face_count(), 20480U);
    EXPECT_EQ(build("cylinder radius 1 height 1 caps 0").mesh.face_count(), 48U);
    const GroundMesh painted = imported("material a\nplane 1 1 material b\nplane 1 1 at 5 0 0").mesh;
    EXPECT_EQ(painted.attribute(FaceId{2}, FaceAttribute::surface_type), 1);
}

TEST_F(Omesh, ErrorsHaveTheirLine) {
    for (const auto& [line, words] :
         std::vector<std::pair<std::string, std::string>>{{"bocks 1 1 1", "not a shape"},
                                                          {"box 1 1", "line ends"},
                                                          {"box 1 1 1 1", "not a key"},
                                                          {"box 1 -1 1", "positive"},
                                                          {"box 1 1,5 1", "comma"},
                                                          {"sphere radius 1 radius 2", "twice"},
                                                          {"sphere", "needs radius"},
                                                          {"sphere radiu 1", "did you mean radius"},
                                                          {"version 1", "before everything"},
                                                          {"tube radius 1 inner 1 height 1", "inner"},
                                                          {"box 1 1 1 scale 1 2", "z scale"},
                                                          {"box 1 1 1 uv flat", "uv mode"},
                                                          {"material a b", "after the end"},
                                                          {"box 1 1 1 scale 0", "not be 0"},
                                                          {"extrude shape a.oshape depth 1", "cannot read"}}) {
        EXPECT_THAT(import_error("box 1 1 1\n" + line), testing::AllOf(HasSubstr(" 2: "), HasSubstr(words)));
    }
    EXPECT_THAT(import_error("version 2"), refusal("unsupported 1", "version"));
    write("frame.oshape", "fill 1 1 1 1\ncontour 3\nv 0 0\nv 1 x\n");
    write("a.omesh", "extrude shape frame.oshape depth 1");
    EXPECT_THAT(nav("a.omesh").out, HasSubstr("frame.oshape:4: y \"x\" is not a number"));
}

TEST_F(Omesh, RoundShapesWithOddCountsAreCentredOnTheirBounds) {
    for (const char* text : {"cylinder radius 1 height 1 segments 3", "cone radius 2 height 1 segments 5",
                             "sphere radius 1 segments 7 rings 3", "torus radius 3 tube 1 segments 5 tubesegments 3",
                             "disc radius 1 segments 9", "arch span 2 legs 1 thickness 1 depth 1 segments 3"}) {
        const std::vector<double> bounds = extent(build(text));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            EXPECT_NEAR(bounds[axis], -bounds[axis + 3], 1) << text;
        }
    }
}

} // namespace navcheck::test
