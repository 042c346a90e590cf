#include "query/walking.hpp"
#include "support/tool.hpp"

#include "geometry/vectors.hpp"

namespace navcheck::test {

class CutOffGround : public Workspace {
protected:
    /// A hall, the top of a pillar, a closet and a lost storey.
    CutOffGround() {
        add_room(level, 0, 0, 2000, 2000);
        add_room(level, 500, 500, 540, 540, 250);
        add_room(level, 2140, 0, 2340, 200);
        add_room(level, 2030, 1000, 3030, 2000, 300);
        write("level.xml", level);
    }
    [[nodiscard]] nlohmann::json islands_in(const std::string& file) const {
        return nav("info --format json " + file).json().at("islands");
    }

    GroundMesh level;
};

TEST_F(CutOffGround, AnIslandGivesItsAreaAndGapAndTextListsTheLargestFirst) {
    const nlohmann::json findings = nav("level.xml --format json").file()["findings"];
    EXPECT_EQ(findings[0]["area"], 1600);
    EXPECT_EQ(findings[1]["gap"],
              nlohmann::json::parse(R"({"length": 140, "rise": 0, "from": [2000, 100, 0], "to": [2140, 100, 0]})"));
    EXPECT_THAT(findings[2]["message"].get<std::string>(), HasSubstr("30 away and 300 higher"));
    const std::string text = nav("level.xml").out;
    EXPECT_LT(text.find("area of 1000000"), text.find("area of 40000"));
    EXPECT_LT(text.find("area of 40000"), text.find("area of 1600"));
    for (const std::string options : {"", " --report json=all.json", " --baseline none.toml"}) {
        write("none.toml", "version = 1\naccepted = []");
        EXPECT_THAT(nav("level.xml --max-findings 1" + options).out, HasSubstr("area of 1000000"));
    }
}

TEST_F(CutOffGround, AnOverlapIsGivenAsTheCause) {
    add_room(level, -300, 800, 100, 900);
    write("level.xml", level);
    EXPECT_THAT(nav("level.xml --select island").out, HasSubstr("it overlaps reachable ground at"));
}

TEST_F(CutOffGround, FixDropsWhatCannotBeReachedOrIsSmall) {
    EXPECT_EQ(nav("fix level.xml --min-area 40000 -o some.xml --format json").file()["change_counts"]["drop-island"],
              1);
    EXPECT_EQ(islands_in("some.xml"), 3);
    for (const auto& [options, area] :
         std::map<std::string, int>{{"", 4'000'000},
                                    {" --start 2200,100", 40'000},
                                    {" --start 3050,1500,300 --goal 2500,1500,300", 1'000'000}}) {
        EXPECT_EQ(nav("fix level.xml --drop-islands -o one.xml" + options).exit_code, 0);
        EXPECT_EQ(nav("info one.xml --format json").json()["area"], area);
    }
    EXPECT_EQ(nav("fix level.xml --min-area 1e9 -o main.xml").exit_code, 0);
    EXPECT_EQ(islands_in("main.xml"), 1);
    EXPECT_THAT(nav("fix level.xml --drop-islands --start 9000,9000 -o none.xml").out,
                HasSubstr("which ground to keep is not known"));
    EXPECT_EQ(nav("fix level.xml --drop-islands --start Nobody -o none.xml").exit_code, 1);
    EXPECT_FALSE(exists("none.xml"));
}

TEST_F(CutOffGround, FixKeepsWhatALinkLeadsTo) {
    write("linked.xml", replaced(xml_of(level), "</mesh3D>", R"(</mesh3D><offMeshConnections><endPoints>
        <endPoint position="0:1990,100"/><endPoint position="0:2150,100"/></endPoints>
        <connections><connection from="0" to="1"/></connections></offMeshConnections>)"));
    EXPECT_EQ(nav("fix linked.xml --drop-islands -o out.xml").exit_code, 0);
    EXPECT_EQ(islands_in("out.xml"), 2);
    EXPECT_EQ(nav("route out.xml --start 1900,100 --goal 2160,100").exit_code, 0);
}

TEST_F(CutOffGround, ABaselineThatTheConfigurationNamesReportsAnIslandThatHasGrown) {
    write("navcheck.toml", "baseline = 'known.toml'\nfail-on = 'note'");
    EXPECT_THAT(nav("level.xml").err, HasSubstr("known.toml"));
    EXPECT_EQ(nav("level.xml --write-baseline known.toml").exit_code, 0);
    EXPECT_THAT(nav("level.xml --report json=known.toml").err, HasSubstr("would replace the baseline"));
    const auto with_closet_to = [&](int east) {
        for (const VertexId id : {VertexId{10}, VertexId{11}}) {
            level.set_vertex(id, {east, level.vertex(id).y, 0});
        }
        write("level.xml", level);
        return nav("level.xml");
    };
    EXPECT_EQ(with_closet_to(2350).exit_code, 0);
    EXPECT_EQ(with_closet_to(2200).exit_code, 0);
    EXPECT_THAT(with_closet_to(5000).out, HasSubstr("it has grown from the area of 40000"));
    EXPECT_EQ(with_closet_to(5000).exit_code, 1);
    write("known.toml", replaced(read("known.toml"), ", area = 40000", ""));
    EXPECT_EQ(with_closet_to(5000).exit_code, 0);
    EXPECT_THAT(with_closet_to(5000).out, HasSubstr("the baseline has no area for 1 island"));
}

RC_GTEST_PROP(IslandGap, JoinsTwoWallsAndNoSampledPairIsNearer, ()) {
    std::mt19937 random = seeded();
    const Walkable level{random_level(random)};
    const GroundMesh& mesh = level.loaded.document()->mesh;
    const std::vector<std::uint32_t> parts = fuzz::parts_of(mesh);
    const Report report = run_rule(mesh, "island");
    std::map<std::uint32_t, std::vector<Point>> walls;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        for (int share = 0; share < 4 && level.mesh.is_external(edge); ++share) {
            walls[parts[face_of(edge).index()]].push_back(
                (to_point(mesh.corner(edge)) * (4 - share) + to_point(mesh.corner(next(edge))) * share) * 0.25);
        }
    }
    auto reachable = walls;
    std::ranges::for_each(report.findings,
                          [&](const Finding& island) { reachable.erase(parts[island.subject.face.index()]); });
    for (const Finding& island : report.findings) {
        const Gap gap = island.gap.value();
        RC_ASSERT(fuzz::clearance_by_height(level.mesh, gap.from, 1e-3) +
                      fuzz::clearance_by_height(level.mesh, gap.to, 1e-3) <
                  1e-6);
        double nearest = INFINITY;
        for (const Point& from : reachable.begin()->second) {
            for (const Point& to : walls[parts[island.subject.face.index()]]) {
                nearest = std::min(nearest, length(to - from));
            }
        }
        RC_ASSERT(std::hypot(gap.length, gap.rise) <= nearest + 1e-5);
        RC_ASSERT(std::hypot(gap.length, gap.rise) >= nearest - 50);
    }
}

} // namespace navcheck::test
