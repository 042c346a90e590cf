// Thousands of faces that share one edge, like the pages of a book.

#include "support/built_level.hpp"

namespace navcheck::test {
namespace {

/// Two pages in three lie on one side.
BuiltLevel book_of(int pages, double degrees) {
    BuiltLevel book{degrees};
    for (int page = 0; page < pages; ++page) {
        const double side = page % 3 == 0 ? -500 : 500;
        book.add({{-side, 0, 0}, {side, 0, 0}, {0, side, 3.0 * page}});
    }
    return book;
}

} // namespace

TEST(Book, EveryPageIsKeptAndNoRuleStopsAtItsLimit) {
    for (const double degrees : {0.0, 31.7}) {
        const RepairResult result = repair(book_of(6000, degrees).imported(), {.validation = {.max_findings = 20}});
        ASSERT_TRUE(result);
        EXPECT_EQ(result.document->mesh.face_count(), 6000U);
        EXPECT_EQ(result.report.count(Severity::error), 0U);
        EXPECT_EQ(result.report.count("incomplete"), 0U);
    }
}

TEST(Book, APageThatLiesInAConnectedOneIsDropped) {
    GroundMesh mesh = repair(book_of(300, 0).imported()).document->mesh;
    HalfEdgeId spine{0};
    while (!mesh.connection(spine)) {
        spine = HalfEdgeId{spine.index() + 1};
    }
    const Vertex tip = mesh.corner(previous(spine));
    mesh.add_face({mesh.start(spine), mesh.end(spine), mesh.add_vertex({tip.x / 2, tip.y / 2, tip.z / 2})},
                  {mesh.connection(spine)});
    const RepairResult result = repair({mesh});
    ASSERT_TRUE(result);
    EXPECT_EQ(result.document->mesh.face_count(), 300U);
}

TEST(Book, ACrackIsFoundAmongTheEdgesAtItsSpine) {
    GroundMesh mesh = unwelded(book_of(600, 0).imported().mesh);
    const std::size_t before = run_rule(mesh, "near-miss").count("near-miss");
    // It lies against a side of page 301, one unit away.
    mesh.add_face({mesh.add_vertex({501, 0, 0}), mesh.add_vertex({1, 500, 903}), mesh.add_vertex({900, 900, 900})});
    EXPECT_EQ(run_rule(mesh, "near-miss").count("near-miss"), before + 1);
}

} // namespace navcheck::test
