#include <navcheck/baked.hpp>

#include <fstream>
#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
    // A game would map the file, or take it from its own archive.
    std::ifstream file{argc > 1 ? argv[1] : "level.navbin", std::ios::binary};
    const std::vector<char> bytes{std::istreambuf_iterator<char>{file}, {}};

    const auto baked = navcheck::open_baked(std::as_bytes(std::span{bytes}));
    if (!baked) {
        std::cerr << baked.failure().message << '\n';
        return 1;
    }
    std::cout << baked->mesh.face_count() << " faces\n"; // the mesh lasts as long as `bytes`
}
