#include "formats/table.hpp"
#include "support/level_files.hpp"
#include "support/saved_level.hpp"

#include <navcheck/face_graph.hpp>
#include <navcheck/load.hpp>
#include <navcheck/repair.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <boost/graph/connected_components.hpp>

#include <cstring>

namespace navcheck::test {
namespace {

/// A written tile set, loaded by Detour itself.
struct DetourLevel {
    explicit DetourLevel(const Document& document) : file(encode(document, Format::detour, {})->bytes) {
        dtNavMeshParams params;
        std::memcpy(&params, &file[12], sizeof params);
        EXPECT_EQ(file.substr(0, 4), "TESM");
        EXPECT_TRUE(dtStatusSucceed(mesh.init(&params)));
        EXPECT_TRUE(dtStatusSucceed(
            mesh.addTile(reinterpret_cast<unsigned char*>(&file[48]), file.size() - 48, 0, 0, nullptr)));
        query.init(&mesh, 65535);
    }

    [[nodiscard]] dtPolyRef ref(FaceId face) const { return mesh.getPolyRefBase(mesh.getTile(0)) | face.index(); }
    static std::array<float, 3> at(const Point& p) {
        return {static_cast<float>(p.x / 100), static_cast<float>(p.z / 100), static_cast<float>(-p.y / 100)};
    }

    [[nodiscard]] bool arrives(const GroundMesh& ground, FaceId from, FaceId to) const {
        std::vector<dtPolyRef> path(40000);
        int length = 0;
        const dtStatus status =
            query.findPath(ref(from), ref(to), at(centre(ground.triangle(from))).data(),
                           at(centre(ground.triangle(to))).data(), &filter, path.data(), &length, path.size());
        return dtStatusSucceed(status) && !dtStatusDetail(status, DT_PARTIAL_RESULT) && path[length - 1] == ref(to);
    }

    std::string file;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

void expect_same_face(const DetourLevel& detour, const HalfEdgeMesh& mesh, FaceId face) {
    const Triangle corners = mesh.triangle(face);
    const dtMeshTile& tile = *detour.mesh.getTile(0);
    EXPECT_EQ(tile.polys[face.index()].getArea(), mesh.attribute(face, FaceAttribute::surface_type).value_or(0));
    EXPECT_THAT(DetourLevel::at(to_point(corners[0])),
                testing::ElementsAreArray(tile.verts + 3 * tile.polys[face.index()].verts[0], 3));
    const auto span = [&](int k) {
        return std::hypot(corners[k].x - corners[(k + 1) % 3].x, corners[k].y - corners[(k + 1) % 3].y);
    };
    if (static_cast<double>(-cross(corners)) < 10 * std::max({span(0), span(1), span(2)})) {
        return; // Too thin for floats to tell inside from outside.
    }
    const Point middle = centre(corners);
    float height = 0;
    EXPECT_TRUE(dtStatusSucceed(detour.query.getPolyHeight(detour.ref(face), DetourLevel::at(middle).data(), &height)));
    EXPECT_NEAR(height * 100, middle.z, 0.5);
    std::array<dtPolyRef, 128> found{};
    int count = 0;
    detour.query.queryPolygons(DetourLevel::at(middle).data(), std::array{0.01F, 0.01F, 0.01F}.data(), &detour.filter,
                               found.data(), &count, found.size());
    EXPECT_THAT(found, testing::Contains(detour.ref(face)));
    for (const HalfEdgeId edge : half_edges(face)) {
        const Point a = to_point(mesh.corner(edge));
        const Point b = to_point(mesh.corner(next(edge)));
        dtRaycastHit hit{};
        hit.path = found.data();
        hit.maxPath = found.size();
        detour.query.raycast(detour.ref(face), DetourLevel::at(middle).data(),
                             DetourLevel::at({a.x + b.x - middle.x, a.y + b.y - middle.y}).data(), &detour.filter, 0,
                             &hit);
        if (mesh.is_external(edge)) {
            EXPECT_NEAR(hit.t, 0.5, 0.01);
        } else {
            EXPECT_TRUE(hit.pathCount > 1 && found[1] == detour.ref(face_of(mesh.twin(edge))));
        }
    }
}

void expect_detour_agrees(const Document& document, std::mt19937& random) {
    const Loaded loaded = load(document);
    const DetourLevel detour{document};
    std::vector<int> island(document.mesh.face_count());
    boost::connected_components(FaceGraph{loaded.mesh()}, face_property(island));
    for (int round = 0; round < 100; ++round) {
        const FaceId from{random() % island.size()};
        const FaceId to{random() % island.size()};
        EXPECT_EQ(detour.arrives(document.mesh, from, to), island[from.index()] == island[to.index()]);
        expect_same_face(detour, loaded.mesh(), from);
    }
}

} // namespace

TEST(Detour, AgreesOnGeneratedLevels) {
    std::mt19937 random{1};
    for (int round = 0; round < 20; ++round) {
        expect_detour_agrees({shuffled(random_level(random, 10), random)}, random);
    }
    expect_detour_agrees({wheel(300, 1'400'000)}, random);
}

TEST(Detour, AgreesOnTheLevelsInAFolder) {
    std::mt19937 random{1};
    for (const std::filesystem::path& path : level_files()) {
        SCOPED_TRACE(path);
        expect_detour_agrees(repair(*read_document(*Source::from_file(path))).document.value(), random);
    }
}

TEST(Detour, KeepsOffMeshConnectionsOneWayBetweenStackedFloors) {
    GroundMesh mesh = square();
    add_room(mesh, 0, 0, 100, 100, 300);
    const Document document = document_of(with_sections(mesh, room_cells(2) + jump("1:100,100", "0:20,70")));
    const DetourLevel detour{document};
    EXPECT_TRUE(detour.arrives(mesh, FaceId{2}, FaceId{1}));
    EXPECT_FALSE(detour.arrives(mesh, FaceId{1}, FaceId{2}));
    EXPECT_THAT(encode(document, Format::detour, {})->notes, testing::Contains(HasSubstr("penalty of 1")));
    EXPECT_THAT(
        encode(document_of(with_sections(mesh, room_cells(2) + jump("1:500,0", "0:1,1"))), Format::detour, {})->notes,
        testing::Contains(HasSubstr("1 link with an end off the mesh")));
}

TEST(Detour, RefusesWhatDoesNotFit) {
    EXPECT_TRUE(encode({wheel(32'767, 1'400'000)}, Format::detour, {}));
    EXPECT_THAT(encode({wheel(32'768, 1'400'000)}, Format::detour, {}).failure().message, HasSubstr("32767"));
    GroundMesh mesh = square();
    mesh.set_attribute(FaceId{1}, FaceAttribute::surface_type, 64);
    EXPECT_THAT(encode({mesh}, Format::detour, {}).failure().message, HasSubstr("0 to 63"));
}

} // namespace navcheck::test
