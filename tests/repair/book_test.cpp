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
        const RepairResult result = repair(book_of(6000, degrees).imported());
        ASSERT_TRUE(result);
        EXPECT_EQ(result.document->mesh.face_count(), 6000U);
        EXPECT_EQ(result.report.count(Severity::error), 0U);
        EXPECT_EQ(result.report.count("incomplete"), 0U);
    }
}

TEST(Book, APageThatLiesInAConnectedOneIsDropped) {
    BuiltLevel book = book_of(300, 0);
    book.add({{500, 0, 0}, {-500, 0, 0}, {0, -250, 0}});
    const RepairResult result = repair(book.imported());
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
