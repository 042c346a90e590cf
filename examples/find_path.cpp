#include <navcheck/load.hpp>
#include <navcheck/pathfinder.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const auto loaded = navcheck::load_file(argc > 1 ? argv[1] : "level.xml");
    if (!loaded) {
        return 1;
    }
    // Build these once. Threads may share them, and each needs a Pathfinder of its own.
    const navcheck::GroundIndex ground{loaded.mesh()};
    const auto jumps = navcheck::locate_off_mesh_connections(*loaded.document());
    const auto links = jumps ? place_links(ground, *jumps) : std::nullopt;
    const auto start = ground.stand({100, 500, 0});
    const auto goal = ground.stand({1700, 800, 120});
    if (!links || !start || !goal) {
        return 1;
    }
    const navcheck::RouteIndex index{loaded.mesh(), *links};

    navcheck::Pathfinder finder{index};
    for (const navcheck::Point& point : finder.find_path(*start, *goal).points) {
        std::cout << point.x << ',' << point.y << ',' << point.z << ' ';
    }
    const navcheck::Route route = finder.find_route(*start, *goal, {.radius = 160});
    std::cout << "\nfor an ogre it is " << to_string(route.status) << '\n';
    if (route.narrowest) {
        std::cout << "the widest way is " << route.narrowest->width << " wide\n";
    }
}
