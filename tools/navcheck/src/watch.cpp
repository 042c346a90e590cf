#include "watch.hpp"

#include "base/utf8.hpp"
#include "inputs.hpp"
#include "navmesh/refusal.hpp"

#include <chrono>
#include <map>
#include <set>
#include <thread>

namespace navcheck::tool {
namespace {

namespace fs = std::filesystem;

/// By name and not by handle, so that an editor may save by renaming. A file that is missing has an entry too.
using Snapshot = std::map<fs::path, std::pair<fs::file_time_type, std::uintmax_t>>;

Snapshot take_snapshot(const Invocation& invocation) {
    Snapshot snapshot;
    std::error_code error;
    const auto add = [&](const fs::path& path) {
        return snapshot.try_emplace(path, fs::last_write_time(path, error), fs::file_size(path, error)).second;
    };
    std::set<fs::path> with_companions;
    for (const Input& input : find_inputs(invocation)) {
        add(input.path);
        fs::path folder = fs::absolute(input.path, error).parent_path();
        if (input.path.extension() == ".gltf" || input.path.extension() == ".omesh") {
            with_companions.insert(folder);
        }
        while (add(folder / "navcheck.toml")) {
            folder = folder.parent_path();
        }
    }
    for (const fs::path& folder : with_companions) {
        for (fs::recursive_directory_iterator entry{folder, fs::directory_options::skip_permission_denied, error};
             entry != fs::recursive_directory_iterator{}; entry.increment(error)) {
            if (entry->path().extension() == ".bin" || entry->path().extension() == ".oshape") {
                add(entry->path());
            }
        }
    }
    if (invocation.settings.output) {
        snapshot.erase(fs::absolute(*invocation.settings.output, error));
    }
    for (const std::optional<fs::path>& path : {invocation.settings.config, invocation.settings.baseline}) {
        add(path.value_or(""));
    }
    return snapshot;
}

} // namespace

void watch(const Invocation& invocation, ExitCode (*run)(const Invocation&)) {
    if (std::ranges::count(invocation.arguments, "-") != 0) {
        usage_error("--watch cannot watch standard input");
    }
    Snapshot checked = take_snapshot(invocation);
    // Bad usage ends the first run. Later the same errors are a broken edit, which the next one may mend.
    run(invocation);
    while (true) {
        static_cast<void>(std::fputs("navcheck: watching for changes; Ctrl-C stops\n", stderr));
        // Waits for a change, and then for the files to stop changing.
        for (Snapshot before = checked;;) {
            std::this_thread::sleep_for(std::chrono::milliseconds{200});
            Snapshot now = take_snapshot(invocation);
            if (now != checked && now == before) {
                checked = std::move(now);
                break;
            }
            before = std::move(now);
        }
        try {
            run(invocation);
        } catch (const Refusal& refusal) {
            static_cast<void>(std::fprintf(stderr, "navcheck: %s\n", printable(refusal.failure.message).c_str()));
        }
    }
}

} // namespace navcheck::tool
