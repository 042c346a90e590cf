#include "engine_files.hpp"
#include "formats/detour/tile_data.hpp"
#include "support/real_detour.hpp"

#include <algorithm>

namespace navcheck::test {
namespace {

/// A set in the demo's layout, with one tile changed.
template <class Change>
std::string with_tile(const std::string& set, std::size_t number, Change change) {
    std::string changed = set.substr(0, 40);
    std::size_t at = 40;
    for (std::string tile : tiles_of(set)) {
        const std::string reference = set.substr(at, 4);
        at += 8 + tile.size();
        if (number-- == 0) {
            TileData data = decode_tile(tile, usual_most_corners);
            change(data);
            tile = encode_tile(data);
        }
        changed.append(reference).append(bytes_of<std::uint32_t>(tile.size())).append(tile);
    }
    return changed;
}

/// The first four kinds lose nothing that the rest of the file does not tell.
void damage_tile(TileData& tile, int kind, std::mt19937& random) {
    TilePolygon& polygon = tile.polygons[random() % tile.details.size()];
    const std::size_t size = polygon.size;
    const std::size_t k = random() % size;
    const bool has_inner_neighbour = polygon.neighbours[k] != 0 && !is_portal(polygon.neighbours[k]);
    if (kind == 0 && has_inner_neighbour) {
        polygon.neighbours[k] = 0;
    } else if (kind == 1) {
        polygon.neighbours[k] = has_inner_neighbour ? 1 + random() % tile.details.size() : 5000;
    } else if (kind == 2) {
        std::reverse(polygon.corners.begin() + 1, polygon.corners.begin() + size);
        std::reverse(polygon.neighbours.begin(), polygon.neighbours.begin() + size);
    } else if (kind == 3 && size > 3) {
        std::swap(polygon.corners[1], polygon.corners[2]);
    } else if (kind == 4) {
        // An inner vertex is pulled towards the opposite side, which leaves a dent or a fold.
        Float3& at = tile.vertices[polygon.corners[k]];
        const Float3 far = tile.vertices[polygon.corners[(k + size / 2) % size]];
        const float share = std::min(pick(random, 30, 120) / 100.0F, 0.4F / std::hypot(far[0] - at[0], far[2] - at[2]));
        if (std::min({at[0] - tile.low[0], at[2] - tile.low[2], tile.high[0] - at[0], tile.high[2] - at[2]}) > 0.01) {
            at = {at[0] + (far[0] - at[0]) * share, at[1], at[2] + (far[2] - at[2]) * share};
        }
    } else if (kind == 5 && tile.connections.empty() && has_inner_neighbour) {
        // A polygon of no area comes between two neighbours.
        const std::uint16_t own = &polygon - tile.polygons.data() + 1;
        const std::uint16_t other = std::exchange(polygon.neighbours[k], tile.polygons.size() + 1);
        std::ranges::replace(tile.polygons[other - 1].neighbours, own, tile.polygons.size() + 1);
        const std::uint16_t from = polygon.corners[k];
        const std::uint16_t to = polygon.corners[(k + 1) % size];
        tile.polygons.push_back({0, {to, from, from}, {own, 0, other}, polygon.flags, 3, polygon.area_and_type});
        tile.add_detail({}, std::vector<TileDetailTriangle>{{0, 1, 2, 0x15}});
        tile.link_slots += 3;
    }
}

std::string rough_bake(std::mt19937& random) {
    GroundMesh level = fuzz::make_floor(picking(random), fuzz::FloorKind(pick(random, 0, 1)), 400);
    for (const VertexId id : level.vertex_ids()) {
        level.set_vertex(id, {level.vertex(id).x, level.vertex(id).y, static_cast<float>(pick(random, 0, 50))});
    }
    return baked_by_recast(level, pick(random, 24, 64));
}

} // namespace

TEST(DetourPatch, DecodingAndEncodingGivesEveryTileBack) {
    std::mt19937 random{1};
    for (const std::string& tile : tiles_of(rough_bake(random))) {
        EXPECT_EQ(encode_tile(decode_tile(tile, usual_most_corners)), tile);
    }
}

TEST(DetourPatch, TheRealDetourWalksAMendedBakeWhereItWalkedTheSoundOne) {
    std::mt19937 random{2};
    int mended_count = 0;
    int restored = 0;

    for (int bake = 0; bake < 6; ++bake) {
        const std::string sound = rough_bake(random);
        if (tiles_of(sound).empty() || !polygon_faults_of(sound).empty()) {
            continue;
        }
        EXPECT_EQ(fixed_bytes(sound)->bytes, sound);
        const RealDetour before{sound};
        for (int round = 0; round < 24; ++round) {
            SCOPED_TRACE(100 * bake + round);
            const std::size_t number = random() % tiles_of(sound).size();
            const std::string damaged =
                with_tile(sound, number, [&](TileData& tile) { damage_tile(tile, round % 6, random); });
            if (polygon_faults_of(damaged).empty()) {
                continue;
            }
            const Result<Encoded> mended = fixed_bytes(damaged);
            ASSERT_TRUE(mended) << mended.failure().message;
            ++mended_count;
            restored += mended->bytes == sound ? 1 : 0;
            EXPECT_TRUE(round % 6 > 3 || mended->bytes == sound);
            EXPECT_THAT(polygon_faults_of(mended->bytes), IsEmpty());
            EXPECT_EQ(fixed_bytes(mended->bytes)->bytes, mended->bytes);
            Names untouched = tiles_of(mended->bytes);
            untouched.at(number) = tiles_of(sound)[number];
            EXPECT_EQ(untouched, tiles_of(sound));
            const RealDetour after{mended->bytes};
            EXPECT_EQ(after.count_components(), before.count_components());
            // The real library finds each polygon through the new tree, and its height in the new detail mesh.
            for (int trip = 0; trip < 20; ++trip) {
                const Point from = after.middle(random() % after.polygons.size());
                const Point to = after.middle(random() % after.polygons.size());
                EXPECT_EQ(after.arrives(from, to), before.arrives(from, to, 0.4F));
            }
        }
    }
    EXPECT_GT(mended_count, 50);
    EXPECT_GT(restored, 30);
}

TEST(DetourPatch, DropsAnIslandWithTheLinkThatStartsOnItAndKeepsTheOthers) {
    GroundMesh level;
    add_room(level, 0, 0, 1000, 500);
    add_room(level, 1200, 0, 1600, 500);
    add_room(level, 0, 700, 400, 1100);
    const Point hall{900, 250, 10};
    const Point reached{1300, 250, 10};
    const Point roof{200, 800, 10};
    const std::string set = baked_by_recast(level, 30, {{roof, {200, 400, 10}}, {hall, reached}});
    const std::string dropped = fixed_bytes(set, {.drop_islands = true})->bytes;
    EXPECT_EQ(RealDetour{dropped}.count_components(), 2);
    EXPECT_TRUE(RealDetour{dropped}.arrives(hall, reached));
    EXPECT_EQ(tiles_of(dropped).size(), tiles_of(set).size());
    EXPECT_THAT(faults_of(run_bytes(dropped)), IsEmpty());
}

TEST(DetourPatch, JoinBringsATileThatIsOffItsBorderBackIntoLine) {
    GroundMesh level;
    add_room(level, 0, 0, 1100, 500);
    const std::string set = baked_by_recast(level, 30);
    const std::string shifted = with_tile(set, 1, [](TileData& tile) {
        std::ranges::for_each(tile.vertices, [&](Float3& at) { at[0] += at[0] == tile.low[0] ? 0.015F : 0; });
    });
    EXPECT_EQ(RealDetour{shifted}.count_components(), 2);
    EXPECT_EQ(fixed_bytes(shifted)->bytes, shifted);
    EXPECT_EQ(RealDetour{fixed_bytes(shifted, {.join = true})->bytes}.count_components(), 1);
}

} // namespace navcheck::test
