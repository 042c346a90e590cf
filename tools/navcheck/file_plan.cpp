#include "tools/navcheck/file_plan.hpp"
#include "formats/table.hpp"
#include "tools/navcheck/destinations.hpp"
#include "tools/navcheck/output.hpp"

#include <map>

namespace navcheck::tool {
namespace {

enum class Content : std::uint8_t { report, baseline, mesh, picture };

struct PlannedWrite {
    FileIdentity file;
    Content content;
    /// What is written, for messages.
    std::string what;
    std::string path;
    /// It is a mesh that replaces the file that it was read from.
    bool is_in_place = false;
};

bool may_share(const PlannedWrite& a, const PlannedWrite& b) {
    if (a.is_in_place && b.is_in_place) {
        // Each of two hard links gets a new file of its own.
        return a.file.real_path() != b.file.real_path();
    }
    const auto is_streamed_text = [](const PlannedWrite& write) {
        return (write.content == Content::report || write.content == Content::baseline) &&
               (write.file.descriptor() || !write.file.is_stored());
    };
    return a.file.is_device() || (is_streamed_text(a) && is_streamed_text(b));
}

class FilePlan {
public:
    void add_write(const PlannedWrite& write) {
        for (auto [other, last] = writes_.equal_range(write.file); other != last; ++other) {
            if (!may_share(other->second, write)) {
                usage_error("{} and {} would both be written to {}", other->second.what, write.what, write.path);
            }
        }
        writes_.emplace(write.file, write);
        if (write.file.is_stored()) {
            stores_anything_ = true;
            std::error_code error;
            replaces_anything_ =
                replaces_anything_ || (!write.file.descriptor() && exists(write.file.real_path(), error));
        }
    }

    /// `may_replace` says which writes to this file are meant.
    template <class MayReplace>
    void add_read(const FileIdentity& file, std::string_view what, MayReplace may_replace) const {
        for (auto [write, last] = writes_.equal_range(file); write != last && file.is_stored(); ++write) {
            if (!may_replace(write->second)) {
                usage_error("{} would replace {}; name another file", write->second.what, what);
            }
        }
    }

    [[nodiscard]] bool stores_anything() const { return stores_anything_; }
    [[nodiscard]] bool replaces_anything() const { return replaces_anything_; }

private:
    std::multimap<FileIdentity, PlannedWrite> writes_;
    bool stores_anything_ = false;
    bool replaces_anything_ = false;
};

FilePlan plan_writes(const Invocation& invocation, std::span<const Input> inputs) {
    const Settings& settings = invocation.settings;
    FilePlan plan;
    // Standard error, where the report goes if the mesh takes its place, is often the same terminal or pipe.
    if (!output_takes_standard_output(settings)) {
        plan.add_write({output_identity("-"), Content::report, "the report on standard output", "standard output"});
    }
    for (const auto& [format, path] : settings.report_files) {
        plan.add_write({output_identity(path), Content::report, "the report " + path_text(path), path_text(path)});
    }
    if (const std::optional<std::filesystem::path>& path = settings.write_baseline) {
        plan.add_write({FileIdentity{*path}, Content::baseline, "the baseline " + path_text(*path), path_text(*path)});
    }
    if (!invocation.writes_files() || settings.dry_run) {
        return plan;
    }
    const Content content = invocation.draws() ? Content::picture : Content::mesh;
    for (const Input& input : inputs) {
        const std::filesystem::path path = destination_of(input, settings);
        const FileIdentity file = output_identity(path);
        plan.add_write({file, content, "the output of " + input.name(), path_text(path),
                        content == Content::mesh && !file.descriptor() && file == input.identity()});
    }
    return plan;
}

} // namespace

void require_no_file_lost(const Invocation& invocation, std::span<const Input> inputs, const Configured& configured) {
    const Settings& settings = invocation.settings;
    const FilePlan plan = plan_writes(invocation, inputs);
    if (!plan.stores_anything()) {
        return;
    }
    const auto never = [](const PlannedWrite&) { return false; };
    const auto is_in_place = [](const PlannedWrite& write) { return write.is_in_place; };
    const auto protect = [&](const Input& input, std::optional<Format> format) {
        plan.add_read(input.identity(), "the input " + input.name(), is_in_place);
        for (const std::filesystem::path& tile : input.tiles) {
            plan.add_read(FileIdentity{tile}, "the input " + path_text(tile), never);
        }
        if (plan.replaces_anything()) {
            for (const std::filesystem::path& path :
                 companions_of(input.path, format, settings.max_size, configured.indexes)) {
                plan.add_read(FileIdentity{path}, fmt::format("{}, which {} needs", path_text(path), input.name()),
                              is_in_place);
            }
        }
    };
    for (const Input& input : inputs) {
        protect(input, settings.from);
        if (input.older) {
            protect(*input.older, settings.from);
        }
    }
    for (const std::filesystem::path& level : configured.levels) {
        protect({level, {}}, std::nullopt);
    }
    for (const std::filesystem::path& path : configured.files) {
        plan.add_read(FileIdentity{path}, "the configuration " + path_text(path), never);
    }
    for (const std::filesystem::path& path : configured.baselines) {
        plan.add_read(FileIdentity{path}, "the baseline " + path_text(path),
                      [](const PlannedWrite& write) { return write.content == Content::baseline; });
    }
}

} // namespace navcheck::tool
