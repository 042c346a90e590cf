#include <navcheck/baked.hpp>
#include <navcheck/pathfinder.hpp>

#include <fstream>
#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
    std::ifstream file{argc > 1 ? argv[1] : "level.navbin", std::ios::binary};
    const std::vector<char> bytes{std::istreambuf_iterator<char>{file}, {}};
    const auto baked = navcheck::open_baked(std::as_bytes(std::span{bytes}));
    if (!baked) {
        std::cerr << baked.failure().message + "\n";
        return 1;
    }
    // One for each kind of agent.
    const navcheck::FilteredMesh walked{baked->mesh, baked->links(), baked->usual_filter()};
    const navcheck::GroundIndex ground{walked.mesh()};
    navcheck::Pathfinder finder{navcheck::RouteIndex{walked.mesh(), walked.links()}};
    const auto from = ground.stand(100, 500);
    const auto to = ground.stand(1700, 800);
    if (!from || !to) {
        return 1;
    }
    const navcheck::Route route = finder.find_route(*from, *to, {.radius = 40});
    std::cout << to_string(route.status) << ", " << route.length << " long\n";
}
