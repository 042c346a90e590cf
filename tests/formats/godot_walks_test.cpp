// Godot 4.6.3 gave the answers in tests/data/godot-walks. scripts/test-godot-4 records them, and checks many more.

#include "engine_files.hpp"

#include <cstdlib>
#include <sstream>

namespace navcheck::test {

TEST(GodotWalks, ARouteIsOpenJustWhenGodotArrives) {
    const char* const given = std::getenv("NAVCHECK_TEST_WALKS"); // NOLINT(concurrency-mt-unsafe)
    const std::string folder = given != nullptr ? given : NAVCHECK_ROOT "/tests/data/godot-walks";
    std::istringstream lines{read_file(folder + "/answers.txt")};
    std::map<int, std::vector<RequiredRoute>> routes;
    std::map<int, std::vector<std::size_t>> needs;
    Point from;
    Point to;
    std::uint32_t mask = 0;
    std::size_t need = 0;
    for (int level = 0; lines >> level >> from.x >> from.y >> from.z >> to.x >> to.y >> to.z >> mask >> need;) {
        routes[level].push_back({.start = {"", from.x * 100, from.y * 100, from.z * 100},
                                 .goal = {"", to.x * 100, to.y * 100, to.z * 100},
                                 .filter = {.layers = mask == 1 ? std::nullopt : std::optional{LayerChoice{mask}}}});
        needs[level].push_back(need);
    }
    std::size_t arrived = 0;
    std::size_t stopped = 0;
    std::size_t exact = 0;
    std::size_t close = 0;
    for (const auto& [level, asked] : routes) {
        const Outcome outcome =
            run_file(folder + "/" + std::to_string(level) + ".tscn", {.task = Task::route, .routes = asked});
        ASSERT_EQ(outcome.routes.size(), asked.size());
        for (std::size_t index = 0; index < asked.size(); ++index) {
            const RouteAnswer& answer = outcome.routes[index];
            const std::size_t wanted = needs[level][index];
            EXPECT_EQ(answer.status == RouteStatus::open, wanted != 0) << level << ", trip " << index;
            ++(wanted != 0 ? arrived : stopped);
            exact += answer.search && answer.search->need == wanted;
            close += answer.search && std::abs(static_cast<int>(answer.search->need - wanted)) <= 2;
        }
    }
    std::cout << arrived << " arrive and " << stopped << " do not; the search's need is exact for " << exact
              << ", and within 2 for " << close << "\n";
    EXPECT_GT(std::min(arrived, stopped), 100U);
    EXPECT_GT(exact, arrived * 9 / 10);
}

} // namespace navcheck::test
