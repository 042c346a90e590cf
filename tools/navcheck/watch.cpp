#include "tools/navcheck/watch.hpp"
#include "base/refusal.hpp"
#include "base/utf8.hpp"
#include "formats/table.hpp"
#include "tools/navcheck/config.hpp"

#include <chrono>
#include <map>
#include <thread>

namespace navcheck::tool {
namespace {

namespace fs = std::filesystem;

using Stamp = std::pair<std::int64_t, std::uintmax_t>;
/// By name and not by handle, so that an editor may save by renaming. A file that is missing has an entry too.
using Snapshot = std::map<fs::path, Stamp>;
/// The files that each input names, which are read from it again only when it changes.
using Companions = std::map<fs::path, std::pair<Stamp, std::vector<fs::path>>>;

Snapshot take_snapshot(const Invocation& invocation, Companions& companions) {
    Snapshot snapshot;
    std::error_code error;
    const auto add = [&](const fs::path& path) {
        return snapshot.try_emplace(path, change_time(path), fs::file_size(path, error)).second;
    };
    const SharedIndexes indexes = std::make_shared<detail::ProjectIndexes>();
    const auto add_with_companions = [&](const fs::path& path, std::optional<Format> format) {
        add(path);
        auto& [stamp, named] = companions[path];
        if (stamp != snapshot[path]) {
            stamp = snapshot[path];
            named = companions_of(path, format, invocation.settings.max_size, indexes);
        }
        std::ranges::for_each(named, add);
    };
    // A navcheck.toml says which files a folder yields, and may be broken until the next edit.
    Invocation unconfigured = invocation;
    unconfigured.settings.no_config = true;
    Result<Inputs> found = guarded([&] { return find_inputs(invocation); });
    const Inputs inputs = found ? std::move(*found) : find_inputs(unconfigured);
    for (const Input& input : inputs) {
        add_with_companions(input.path, invocation.settings.from);
        std::ranges::for_each(input.tiles, add);
        fs::path folder = fs::absolute(input.path, error).parent_path();
        while (add(folder / "navcheck.toml")) {
            folder = folder.parent_path();
        }
    }
    for (const std::optional<fs::path>& path : {invocation.settings.config, invocation.settings.baseline_file}) {
        add(path.value_or(""));
    }
    if (const Result<Configured> configured = guarded([&] { return configure(invocation, inputs); })) {
        std::ranges::for_each(configured->baselines, add);
        std::ranges::for_each(configured->levels, [&](const fs::path& level) { add_with_companions(level, {}); });
    }
    return snapshot;
}

} // namespace

void watch(const Invocation& invocation, ExitCode (*run)(const Invocation&)) {
    if (std::ranges::count(invocation.arguments, "-") != 0) {
        usage_error("--watch cannot watch standard input");
    }
    Companions companions;
    Snapshot checked = take_snapshot(invocation, companions);
    // Bad usage ends the first run. Later the same errors are a broken edit, which the next one may mend.
    run(invocation);
    while (true) {
        write_bytes(stderr, "navcheck: watching for changes; Ctrl-C stops\n");
        // Waits for a change, and then for the files to stop changing.
        for (Snapshot before = checked;;) {
            std::this_thread::sleep_for(std::chrono::milliseconds{200});
            Snapshot now = take_snapshot(invocation, companions);
            if (now != checked && now == before) {
                checked = std::move(now);
                break;
            }
            before = std::move(now);
        }
        try {
            run(invocation);
        } catch (const Refusal& refusal) {
            write_bytes(stderr, fmt::format("navcheck: {}\n", printable(refusal.failure.message)));
        }
    }
}

} // namespace navcheck::tool
