#include "baseline.hpp"

#include <navcheck/write_file.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "navmesh/places.hpp"
#include "reports/json_writer.hpp"
#include "toml_file.hpp"

#include <cmath>

namespace navcheck::tool {
namespace {

std::int64_t in_hundredths(double value) {
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -1e12, 1e12) * 100);
}

/// Which of two overlapping faces is the later depends on the numbering, so an overlap is known by its own face.
FindingKey baseline_key(Finding finding, const GroundMesh& mesh) {
    if (finding.rule == "overlap") {
        finding.position = position_of(mesh, finding.subject);
    }
    return key_of(finding);
}

Accepted::iterator find_entry(Accepted& accepted, const Finding& finding, const GroundMesh& mesh) {
    FindingKey key = baseline_key(finding, mesh);
    if (!accepted.contains(key)) {
        // A baseline may also hold a name as messages shorten it, up to its first blank.
        key.name = shorten(finding.key);
        key.name = key.name.substr(0, key.name.find(' '));
    }
    return accepted.find(key);
}

GroundMesh with_faces_backwards(const GroundMesh& mesh) {
    GroundMesh turned = mesh;
    const auto opposite = [&](FaceId face) {
        return mesh.contains(face) ? FaceId{mesh.face_count() - 1 - face.index()} : face;
    };
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const HalfEdgeId to = half_edge(opposite(face_of(edge)), edge_number(edge));
        turned.set_start(to, mesh.start(edge));
        turned.set_connection(to, opposite(mesh.connection(edge)));
        turned.set_corner_height(to, mesh.corner_height(edge));
    }
    return turned;
}

std::string file_key(const std::filesystem::path& baseline, const std::filesystem::path& file) {
    return printable(path_from_folder_of(baseline, file));
}

} // namespace

FindingKey key_of(const Finding& finding) {
    FindingKey key{finding.rule, {}, printable(finding.key)};
    if (finding.position && finding.subject != Subject{}) {
        key.at = {in_hundredths(finding.position->x), in_hundredths(finding.position->y),
                  in_hundredths(finding.position->z)};
    }
    return key;
}

Accepted acceptable_findings(const Document& document, const Report& report, const ValidateOptions& options) {
    Accepted accepted;
    for (const Finding& finding : report.findings) {
        if (finding.severity != Severity::error) {
            ++accepted[baseline_key(finding, document.mesh)];
        }
    }
    if (report.count("overlap") != 0) {
        // The earlier faces are accepted too, since a new export may make them the later ones.
        ValidateOptions overlap_only = options;
        overlap_only.rules.disable("all");
        overlap_only.rules.enable("overlap");
        const Document turned{with_faces_backwards(document.mesh)};
        for (const Finding& finding : validate(turned, overlap_only).findings) {
            accepted.try_emplace(baseline_key(finding, turned.mesh), 1);
        }
    }
    return accepted;
}

std::size_t remove_accepted(Accepted accepted, const GroundMesh& mesh, Report& report) {
    const std::size_t removed = std::erase_if(report.findings, [&](const Finding& finding) {
        const auto found = finding.severity == Severity::error ? accepted.end() : find_entry(accepted, finding, mesh);
        if (found == accepted.end() || found->second == 0) {
            return false;
        }
        --found->second;
        --std::ranges::find(report.counts, finding.rule, &RuleCount::rule)->count;
        return true;
    });
    std::erase_if(report.counts, [](const RuleCount& entry) { return entry.count == 0; });
    return removed;
}

Baseline Baseline::read(const std::filesystem::path& path) {
    const TomlFile file{path};
    const toml::array* const entries = file.root()["accepted"].as_array();
    if (file.root()["version"].value_or(0) != 1 || entries == nullptr) {
        file.fail(file.root().source(), "this is not a baseline of version 1");
    }
    const RuleSet rules;
    Baseline baseline{path};
    for (const toml::node& node : *entries) {
        const toml::node_view entry{node};
        FindingKey key{entry["rule"].value_or(""), {}, entry["name"].value_or("")};
        for (std::size_t axis = 0; entry["at"][axis].is_number(); ++axis) {
            key.at.push_back(in_hundredths(entry["at"][axis].value_or(0.0)));
        }
        const Rule* const rule = rules.find(key.rule);
        if (rule == nullptr || !entry["file"].is_string() || key.at.size() != (entry["at"] ? 3U : 0U)) {
            file.fail(node.source(), "an entry needs a file, a known rule and, if it has a place, three numbers");
        }
        if (rule->severity == Severity::error) {
            file.fail(node.source(), fmt::format("{} is an error, and errors cannot be accepted", rule->name));
        }
        ++baseline.files_[entry["file"].value_or("")][key];
    }
    return baseline;
}

void Baseline::write() const {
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
                out.write(" },\n");
            }
        }
    }
    if (const std::optional<Failure> failure = write_file(path_, out.gathered() + "]\n")) {
        throw Refusal{*failure};
    }
}

Accepted Baseline::accepted_in(const std::filesystem::path& file) const {
    const auto found = files_.find(file_key(path_, file));
    return found == files_.end() ? Accepted{} : found->second;
}

void Baseline::accept(const std::filesystem::path& file, Accepted accepted) {
    files_[file_key(path_, file)] = std::move(accepted);
}

} // namespace navcheck::tool
