// Writes seeded levels for bench/run.

#include "levels.hpp"

#include <navcheck/load.hpp>
#include <navcheck/run.hpp>

#include <fmt/format.h>

#include <string>

int main(int argc, char** argv) {
    using namespace navcheck;
    if (argc < 4) {
        fmt::print(stderr, "usage: bench_generate FACES rows|shuffled|edited|edited-shuffled|rebaked FILE...\nThe nth "
                           "file has seed n.\n");
        return 2;
    }
    const std::string_view kind = argv[2];
    const bench::Order order = kind.ends_with("shuffled") ? bench::Order::shuffled : bench::Order::by_rows;
    const bool is_edited = kind.starts_with("edited") || kind == "rebaked";
    for (int index = 3; index < argc; ++index) {
        Document level{bench::make_level(std::stoul(argv[1]), static_cast<std::uint32_t>(index - 2),
                                         is_edited ? bench::Order::by_rows : order)};
        if (is_edited) {
            level.mesh = bench::edited(kind == "rebaked" ? bench::rebaked(level.mesh) : level.mesh, order);
        }
        if (const Result<Encoded> saved = save_outcome(run(std::move(level), {.task = Task::load}), argv[index]);
            !saved) {
            fmt::print(stderr, "{}\n", saved.failure().message);
            return 2;
        }
    }
}
