#include "base/file_identity.hpp"
#include "base/utf8.hpp"
#include "base/write_file.hpp"
#include "report/json_writer.hpp"

#include <navcheck/baseline.hpp>

namespace navcheck {
namespace {

std::string file_key(const std::filesystem::path& baseline, const std::filesystem::path& file) {
    return printable(path_from_folder_of(baseline, file));
}

} // namespace

std::optional<Failure> Baseline::write() const {
    // One finding a line, in a fixed order, so that a change to it is easy to review. TOML spells values as JSON does.
    Output out;
    out.write("# Warnings and notes that navcheck --baseline does not report.\nversion = 1\naccepted = [\n");
    const auto field = [&](std::string_view start, const auto& value) {
        out.write(start);
        JsonWriter{out}.value(value);
    };
    for (const auto& [file, accepted] : files_) {
        for (const auto& [key, count] : accepted) {
            for (std::size_t copy = 0; copy < count; ++copy) {
                field("  { file = ", file);
                field(", rule = ", key.rule);
                if (!key.at.empty()) {
                    field(", at = ", Point{static_cast<double>(key.at[0]) / 100, static_cast<double>(key.at[1]) / 100,
                                           static_cast<double>(key.at[2]) / 100});
                }
                if (!key.name.empty()) {
                    field(", name = ", key.name);
                }
                if (key.area) {
                    field(", area = ", *key.area);
                }
                out.write(" },\n");
            }
        }
    }
    return write_file(path_, out.gathered() + "]\n");
}

AcceptedFindings Baseline::accepted_in(const std::filesystem::path& file) const {
    const auto found = files_.find(file_key(path_, file));
    return found == files_.end() ? AcceptedFindings{} : found->second;
}

void Baseline::accept(const std::filesystem::path& file, AcceptedFindings accepted) {
    files_[file_key(path_, file)] = std::move(accepted);
}

} // namespace navcheck
