// Writes seeded levels for bench/run.

#include "levels.hpp"

#include <navcheck/save.hpp>

#include <fmt/format.h>

#include <string>

int main(int argc, char** argv) {
    using namespace navcheck;
    if (argc < 4) {
        fmt::print(stderr, "usage: bench_generate FACES rows|shuffled FILE...\nThe nth file has seed n.\n");
        return 2;
    }
    const bench::Order order = std::string_view{argv[2]} == "shuffled" ? bench::Order::shuffled : bench::Order::by_rows;
    for (int index = 3; index < argc; ++index) {
        const Document level{bench::make_level(std::stoul(argv[1]), static_cast<std::uint32_t>(index - 2), order)};
        if (const Result<Encoded> saved = save_file(level, argv[index]); !saved) {
            fmt::print(stderr, "{}\n", saved.failure().message);
            return 2;
        }
    }
}
