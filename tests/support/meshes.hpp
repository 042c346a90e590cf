#pragma once

#include <navcheck/load.hpp>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <ostream>
#include <random>

namespace navcheck {

/// GoogleTest would print a message as a list of characters.
inline void PrintTo(const Message& message, std::ostream* out) {
    *out << message;
}

} // namespace navcheck

namespace navcheck::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Names = std::vector<std::string>;

/// Three vertices and, for each edge, the face that it connects to.
struct FaceSpec {
    std::array<int, 3> corners;
    std::array<int, 3> connections{-1, -1, -1};
};

GroundMesh mesh_of(const std::vector<Vertex>& vertices, const std::vector<FaceSpec>& faces);
/// Declares a connection, on the later face, for every pair of opposite edges.
GroundMesh connected(GroundMesh mesh);
GroundMesh square();
/// Adds a floor of two faces with vertices of its own.
void add_room(GroundMesh& mesh, int x0, int y0, int x1, int y1, float z = 0);
/// A wheel of faces round vertex 0; closed unless `open`.
GroundMesh wheel(int spokes, int radius = 1000, bool open = false);

/// A valid mesh: jittered floors with holes and steps, one above another.
GroundMesh random_level(std::mt19937& random, int max_cells = 6);
/// Any indices at all, on a few vertices.
GroundMesh random_soup(std::mt19937& random);
/// The same mesh with its vertices and faces renumbered and its corners rotated.
GroundMesh shuffled(const GroundMesh& mesh, std::mt19937& random);
/// Lists a face's corners the other way round. Its connections stay on the same pairs of vertices.
void reverse_face(GroundMesh& mesh, FaceId face);

/// A generator seeded by rapidcheck.
std::mt19937 seeded();
int pick(std::mt19937& random, int low, int high);

/// Written without the library's writer.
std::string xml_of(const GroundMesh& mesh);
Result<Document> read_text(const std::string& text);
Document document_of(const std::string& text);
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// "rule f1e2" or "rule v3".
std::string label(const std::string& rule, const Subject& subject);
/// The labels of a report's findings, sorted.
Names labels(const Report& report);
Names errors_of(const GroundMesh& mesh);
Report run_rule(const GroundMesh& mesh, const std::string& rule, ValidateOptions options = {});

} // namespace navcheck::test
