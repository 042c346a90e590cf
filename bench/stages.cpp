#include "formats/table.hpp"
#include "levels.hpp"
#include "support/level_writers.hpp"

#include <navcheck/baked.hpp>
#include <navcheck/load.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/repair.hpp>

#include <benchmark/benchmark.h>

namespace {

using namespace navcheck;

/// Each case takes the number of faces, and 1 for a shuffled mesh.
Document level_for(const benchmark::State& state) {
    return {bench::make_level(static_cast<std::size_t>(state.range(0)), 1,
                              state.range(1) == 0 ? bench::Order::by_rows : bench::Order::shuffled)};
}

/// `work` returns whether it came out as it should.
template <class Work>
void time_stage(benchmark::State& state, Work work) {
    while (state.KeepRunning()) {
        if (!work()) {
            state.SkipWithError("wrong result");
        }
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

void read_as(benchmark::State& state, Format format) {
    const Source source = Source::from_string(encode(level_for(state), format)->bytes);
    time_stage(state, [&] { return bool{read_document(source)}; });
}

void write_as(benchmark::State& state, Format format) {
    const Document level = level_for(state);
    time_stage(state, [&] { return bool{encode(level, format)}; });
}

void convert_export(benchmark::State& state, Format format) {
    const GroundMesh mesh = level_for(state).mesh;
    const Source source = Source::from_string(format == Format::obj ? test::obj_of(mesh) : test::glb_of(mesh));
    time_stage(state, [&] {
        const Loaded loaded = load(*read_document(source, format, {.import = {}, .readable = Readable::everything}));
        return loaded && encode(*loaded.document(), Format::tok);
    });
}

void load_xml(benchmark::State& state) {
    const std::string file = encode(level_for(state), Format::xml)->bytes;
    time_stage(state, [&] { return bool{load_bytes(std::as_bytes(std::span{file}))}; });
}

void open_navbin(benchmark::State& state, Trust trust) {
    const std::string file = encode(level_for(state), Format::navbin)->bytes;
    time_stage(state, [&] { return bool{open_baked(std::as_bytes(std::span{file}), trust)}; });
}

void link_edges(benchmark::State& state) {
    const Document level = level_for(state);
    time_stage(state, [&] { return Links{level.mesh}.unpaired().empty(); });
}

void check(benchmark::State& state, const RuleSet& rules) {
    const Document level = level_for(state);
    time_stage(state, [&] { return validate(level, {rules}).findings.empty(); });
}

void check_damaged(benchmark::State& state) {
    const Document level{bench::damaged(level_for(state).mesh, 2)};
    time_stage(state, [&] { return validate(level).status == Status::invalid; });
}

void repair_damaged(benchmark::State& state) {
    const Document level{bench::damaged(level_for(state).mesh, 2)};
    time_stage(state, [&] { return bool{repair(level, {{.max_step = 50}})}; });
}

void sizes(benchmark::internal::Benchmark* cases) {
    cases->Args({100'000, 0})->Args({1'000'000, 0})->Args({1'000'000, 1})->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK_CAPTURE(read_as, xml, Format::xml)->Apply(sizes);
BENCHMARK_CAPTURE(read_as, tok, Format::tok)->Apply(sizes);
BENCHMARK_CAPTURE(convert_export, obj, Format::obj)->Apply(sizes);
BENCHMARK_CAPTURE(convert_export, glb, Format::gltf)->Apply(sizes);
BENCHMARK(load_xml)->Apply(sizes);
BENCHMARK_CAPTURE(open_navbin, checked, Trust::none)->Apply(sizes);
BENCHMARK_CAPTURE(open_navbin, trusted, Trust::full)->Apply(sizes)->Unit(benchmark::kNanosecond);
BENCHMARK(link_edges)->Apply(sizes);
BENCHMARK_CAPTURE(check, errors, RuleSet::errors())->Apply(sizes);
BENCHMARK_CAPTURE(check, default, RuleSet{})->Apply(sizes);
BENCHMARK(check_damaged)->Apply(sizes);
BENCHMARK(repair_damaged)->Apply(sizes);
BENCHMARK_CAPTURE(write_as, xml, Format::xml)->Apply(sizes);
BENCHMARK_CAPTURE(write_as, tok, Format::tok)->Apply(sizes);
