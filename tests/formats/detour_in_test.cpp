#include "api/verbs.hpp"
#include "courses.hpp"
#include "engine_files.hpp"
#include "ground_truth.hpp"
#include "support/real_detour.hpp"

#include <DetourNavMeshBuilder.h>
#include <navcheck/import.hpp>
#include <navcheck/pathfinder.hpp>

namespace navcheck::test {
namespace {

std::set<std::pair<std::size_t, std::size_t>> links_of(const PolygonMesh& mesh) {
    std::set<std::pair<std::size_t, std::size_t>> links;
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        if (mesh.twin(edge)) {
            links.emplace(mesh.owner(edge).index(), mesh.owner(mesh.twin(edge)).index());
        }
    }
    for (const EdgeContact& contact : mesh.contacts) {
        links.emplace(mesh.owner(contact.from).index(), mesh.owner(contact.to).index());
    }
    return links;
}

void expect_read_as_detour_loads(const std::string& set, std::mt19937& random) {
    const RealDetour detour{set};
    const Document document = *import_engine_file(Source::from_string(set), Format::detour);
    EXPECT_EQ(links_of(*document.polygons), detour.links());
    EXPECT_EQ(measure(*document.polygons).island_count, detour.count_components());
    EXPECT_NEAR(measure(document).area / measure(*document.polygons).area, 1, 0.005);
    const Loaded loaded = load(document);
    const GroundIndex ground{loaded.mesh()};
    Pathfinder finder{RouteIndex{loaded.mesh(), place_links(ground, *locate_off_mesh_connections(document)).value()}};
    for (int round = 0; round < 60; ++round) {
        const Point from = detour.middle(random() % detour.polygons.size());
        const Point to = detour.middle(random() % detour.polygons.size());
        const GroundPoint start = ground.ground_at(from).value();
        EXPECT_NEAR(start.at.z, from.z, 3);
        EXPECT_EQ(finder.reaches(start, ground.ground_at(to).value()), detour.arrives(from, to));
    }
}

GroundMesh two_rooms() {
    GroundMesh level;
    add_room(level, 0, 0, 1000, 500);
    add_room(level, 1200, 0, 2200, 500);
    return level;
}

/// Four tiles in a row, under one floor.
std::string hall() {
    GroundMesh level;
    add_room(level, 0, 0, 1500, 350);
    return baked_by_recast(level, 20);
}

/// Where the arrays of a tile start.
struct TileArrays {
    explicit TileArrays(const std::string& tile) : header(value_at<dtMeshHeader>(tile, 0)) {}
    dtMeshHeader header;
    std::size_t polygons = 100 + 12 * header.vertCount;
    std::size_t links = polygons + std::size_t{32} * header.polyCount;
    std::size_t details = links + std::size_t{12} * header.maxLinkCount;
};

std::string with_wide_links(std::string tile) {
    const TileArrays arrays{tile};
    return tile.insert(arrays.details, std::size_t{4} * arrays.header.maxLinkCount, '\x55');
}

std::string swapped_words(std::string bytes) {
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) {
        std::reverse(word, word + 4);
    }
    return bytes;
}

std::string mmtile_of(const std::string& tile) {
    return "PAMM" + bytes_of(7) + bytes_of(15) + bytes_of<std::uint32_t>(tile.size()) + bytes_of(1) + tile;
}

using DetourFiles = Workspace;

} // namespace

TEST(DetourIn, LinksHeightsAndRoutesAreDetoursOwnOnRecastsBakes) {
    std::mt19937 random{1};
    for (int round = 0; round < 12; ++round) {
        SCOPED_TRACE(round);
        const GroundMesh level =
            round % 2 == 0
                ? import_polygons(fuzz::make_course(picking(random), 4).polygons, {.placement = {UpAxis::z, 1}})->mesh
                : fuzz::make_floor(picking(random), fuzz::FloorKind::turned, 400);
        const std::string set = baked_by_recast(level, pick(random, 16, 48));
        expect_read_as_detour_loads(set, random);
        EXPECT_EQ(run_bytes(set).report.count(Severity::error), 0);
    }
}

TEST(DetourIn, AttachesTheOffMeshConnectionsThatDetourDoes) {
    std::mt19937 random{1};
    const Point left{900, 250, 10};
    const Point right{1300, 250, 10};
    for (const bool both_ways : {false, true}) {
        const std::string set = baked_by_recast(two_rooms(), 30, {{left, right, both_ways}});
        EXPECT_EQ(RealDetour{set}.arrives(right, left), both_ways);
        EXPECT_THAT(run_bytes(set).document()->links, ElementsAre(testing::Field(&Link::both_ways, both_ways)));
        const Link link = run_bytes(set).document()->polygons->links.at(0);
        EXPECT_EQ(link.layers, 0x109U);
        EXPECT_EQ(link.radius, 50);
        // The bake takes the direction for the area too.
        EXPECT_EQ(link.surface, both_ways ? 1 : 0);
        expect_read_as_detour_loads(set, random);
    }
    // Over the gap, and two tiles away.
    for (const Point& end : {Point{1100, 250, 10}, Point{2100, 250, 10}}) {
        const std::string set = baked_by_recast(two_rooms(), 30, {{left, end}});
        EXPECT_FALSE(RealDetour{set}.arrives(left, right));
        EXPECT_EQ(faults_of(run_bytes(set)), (Counts{{"link-unattached", 1}}));
        expect_read_as_detour_loads(set, random);
    }
}

TEST(DetourIn, EveryContainerGivesTheSameGround) {
    const std::string set = hall();
    std::string wide = set.substr(0, 40);
    std::string big_endian = swapped_words(wide);
    std::uint64_t slot = 0;
    for (std::string tile : tiles_of(set)) {
        const std::string longer = with_wide_links(tile);
        wide +=
            bytes_of(std::uint64_t{1} << 48U | slot << 20U) + bytes_of<std::uint32_t>(longer.size()) + "junk" + longer;
        dtNavMeshDataSwapEndian(reinterpret_cast<unsigned char*>(tile.data()), tile.size());
        dtNavMeshHeaderSwapEndian(reinterpret_cast<unsigned char*>(tile.data()), tile.size());
        big_endian +=
            swapped_words(bytes_of<std::uint32_t>(1U << 22U | slot++ << 10U) + bytes_of<std::uint32_t>(tile.size())) +
            tile;
    }
    const std::string habitat = patched(set, 4, 2).insert(40, 56, '\1');
    const Document plain = *read_mesh(Source::from_string(set));
    EXPECT_EQ(measure(plain).island_count, 1);
    EXPECT_EQ(plain.mesh.attribute(FaceId{0}, FaceAttribute::surface_type), 63);
    EXPECT_EQ(plain.mesh.attribute(FaceId{0}, FaceAttribute::user_data), 5);
    for (const std::string& file : {wide, big_endian, habitat}) {
        EXPECT_TRUE(read_mesh(Source::from_string(file))->mesh == plain.mesh);
    }
    const std::string tile = tiles_of(set)[0];
    EXPECT_TRUE(read_mesh(Source::from_string(mmtile_of(with_wide_links(tile))))->mesh ==
                read_mesh(Source::from_string(tile))->mesh);
}

TEST(DetourIn, NamesThePolygonAndByteOfABadCornerOrNeighbour) {
    const std::string tile = tiles_of(baked_by_recast(wheel(12), 200)).at(0);
    const std::size_t second = TileArrays{tile}.polygons + 32;
    const Outcome corner = run_bytes(patched<std::uint16_t>(tile, second + 4, 999));
    EXPECT_EQ(corner.report.count("polygon-index"), 1);
    EXPECT_EQ(corner.report.findings.at(0).place.polygon, 1);
    EXPECT_EQ(corner.report.findings.at(0).place.offset, second);
    const auto polygon = value_at<dtPoly>(tile, second);
    const std::size_t edge = std::ranges::find_if(polygon.neis, [](int far) { return far != 0; }) - polygon.neis;
    for (const auto& [neighbour, count] : {std::pair{0, 1}, std::pair{999, 2}}) {
        const std::string broken = patched<std::uint16_t>(tile, second + 16 + 2 * edge, neighbour);
        EXPECT_EQ(run_bytes(broken).report.count("neighbour-mismatch"), count);
        const Outcome mended = run_bytes(broken, {.task = Task::repair});
        EXPECT_EQ(fuzz::ground_of(mended.document()->mesh), fuzz::ground_of(run_bytes(tile).document()->mesh));
    }
}

TEST(DetourIn, WarnsOfPortalsThatMissEachOther) {
    std::string set = hall();
    for (int vertex = 0; vertex < TileArrays{tiles_of(set)[0]}.header.vertCount; ++vertex) {
        const std::size_t at = 148 + 12 * vertex;
        set = patched(set, at, value_at<float>(set, at) - 0.05F);
    }
    EXPECT_EQ(RealDetour{set}.count_components(), 2);
    EXPECT_EQ(run_bytes(set).report.count("portal-miss"), 1);
    EXPECT_EQ(measure(*run_bytes(set).document()).island_count, 2);
    EXPECT_EQ(faults_of(run_bytes(hall())), Counts{});
}

TEST(DetourIn, RefusesWhatDetourWouldMisreadOrDropWithoutAWord) {
    const std::string set = hall();
    const std::string tile = tiles_of(set)[0];
    const std::size_t second = 48 + tile.size();
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {patched(set, 8, 5), "after 4 of the 5 tiles"},
             {patched(set, second, 0), "loading stops there"},
             {patched(set, second, value_at<int>(set, 40)), "that of an earlier tile"},
             {patched(set, second + 16, 0), "second tile at (0, 0)"},
             {patched(set, 32, 1 << 20), "22 bits"},
             {patched(set, 4, 3), "version 3"},
             {patched(tile, 4, 16), "Unity"},
             {patched(tile, 24, 1 << 30), "tile"},
             {patched(tile, TileArrays{tile}.details + 4, 9999), "detail"},
             {mmtile_of(tile) + "x", "gives its tile"},
             {"TEST" + bytes_of(1) + std::string(200, '\0'), "tile cache"}}) {
        const Outcome outcome = run_bytes(file);
        EXPECT_EQ(outcome.report.status, Status::unreadable) << cause;
        EXPECT_THAT(first_message(outcome), HasSubstr(cause));
    }
}

TEST_F(DetourFiles, AFolderOfMmtilesIsOneMap) {
    const Names tiles = tiles_of(hall());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        write("mmaps/000320" + std::to_string(index) + ".mmtile", mmtile_of(with_wide_links(tiles[index])));
    }
    write("mmaps/0013200.mmtile", mmtile_of(tiles[0]));
    write("mmaps/ground.xml", square());
    const nlohmann::json files = nav("mmaps --format json").json()["files"];
    ASSERT_EQ(files.size(), 3);
    EXPECT_EQ(files[0]["path"], "mmaps/000*.mmtile");
    EXPECT_EQ(files[0]["findings"].size(), 0);

    std::filesystem::remove(folder / "mmaps/0003202.mmtile");
    EXPECT_EQ(nav("mmaps --format json").file()["counts"]["island"], 1);
}

TEST(DetourIn, AVertexOutsideItsTileIsAnErrorAndUnrealsTilesAreNamed) {
    const std::string tile = tiles_of(baked_by_recast(wheel(12), 200)).at(0);
    const Counts faults = faults_of(run_bytes(patched(tile, 100, 5000.0F)));
    EXPECT_THAT(faults, ElementsAre(testing::Key("outside-tile")));
    EXPECT_FALSE(fixed_bytes(patched(tile, 100, 5000.0F)));
    const dtMeshHeader header = TileArrays{tile}.header;
    const std::string unreal = std::string{tile}.insert(60, bytes_of(0) + bytes_of(header.polyCount) +
                                                                bytes_of(header.vertCount) + bytes_of(0));
    EXPECT_THAT(read_mesh(Source::from_string(unreal)).failure().message, HasSubstr("Unreal"));
}

} // namespace navcheck::test
