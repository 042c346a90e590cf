#include "tools/navcheck/shared_meshes.hpp"
#include "formats/table.hpp"
#include "report/accepted.hpp"
#include "routes/route_text.hpp"

namespace navcheck::tool {
namespace {

/// A route is the scene's own, wherever it is placed, and so is how it lays its tiles.
bool is_about_a_mesh(const Finding& finding) {
    // Which of Unity's ground is cut off depends on the scene's links.
    const bool is_of_scene =
        is_route_rule(finding.rule) || (finding.rule == "island" && !finding.place.agent_type.empty());
    return finding.place.mesh_number && !is_of_scene && (finding.place.cell.empty() || finding.tile_fault);
}

} // namespace

bool UsedFiles::contains(const Input& input) const {
    const std::scoped_lock lock{reading_};
    if (!files_) {
        files_.emplace();
        for (const Input& user : inputs_) {
            for (const std::filesystem::path& used : SharedMeshes::may_share(user)
                                                         ? companions_of(user.path, std::nullopt, max_size_, indexes_)
                                                         : std::vector<std::filesystem::path>{}) {
                files_->emplace(used);
            }
        }
    }
    return files_->contains(input.identity());
}

bool UsedFiles::is_linked_by_a_scene(const Input& input) const {
    const std::optional<Format> format = format_of_extension(input.path);
    const auto is_linked = format ? row_of(*format).is_linked_by_scenes : nullptr;
    return input.found_in_folder && is_linked != nullptr && is_linked(input.path) && contains(input);
}

SharedMeshes::SharedMeshes(const Inputs& inputs, const UsedFiles& used, std::function<Outcome(std::size_t)> check)
    : inputs_(inputs), used_(used), check_(std::move(check)) {
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (may_share(inputs[index])) {
            input_of_file_.try_emplace(inputs[index].identity(), index);
        }
    }
}

bool SharedMeshes::may_share(const Input& input) {
    const std::optional<Format> format = format_of_extension(input.path);
    return format && row_of(*format).kind == FileKind::engine_mesh && row_of(*format).companions != nullptr;
}

SharedMeshes::Fault SharedMeshes::fault_of(const Finding& finding) {
    const Place& place = finding.place;
    return {place.mesh_number.value_or(0), finding.rule, place.polygon, place.cell.empty() ? place.tile : ""};
}

SharedMeshes::Faults SharedMeshes::faults_in(const Outcome& outcome, const std::string& file) {
    Faults faults;
    std::map<std::pair<std::string, Fault>, std::size_t> in_region;
    for (const Finding& finding : outcome.report.findings) {
        if (is_about_a_mesh(finding) && finding.place.mesh_file == file) {
            const Fault fault = fault_of(finding);
            faults[fault] = std::max(
                faults[fault], ++in_region[{finding.place.region + finding.place.object + finding.place.cell, fault}]);
        }
    }
    return faults;
}

const SharedMeshes::Reported* SharedMeshes::reported_of(const std::string& file, const Outcome& outcome) {
    const FileIdentity identity{path_from_text(file)};
    if (const auto known = reported_.find(identity); known != reported_.end()) {
        return &known->second;
    }
    if (const auto input = input_of_file_.find(identity); input != input_of_file_.end()) {
        const Outcome own = check_(input->second);
        // A tile set is not checked by itself.
        if (!own.not_a_mesh) {
            return &(reported_[identity] = {own.path, faults_in(own, "")});
        }
    }
    reported_[identity] = {outcome.path, faults_in(outcome, file)};
    return nullptr;
}

bool SharedMeshes::is_left_to_scenes(std::size_t input, const Outcome& outcome) const {
    const Report& report = outcome.report;
    if (!inputs_[input].found_in_folder || !may_share(inputs_[input]) || report.status != Status::invalid ||
        report.vertex_count != 0 || report.count(Severity::error) != report.count("empty-mesh") ||
        !outcome.routes.empty() || outcome.breaks_a_route()) {
        return false;
    }
    return used_.contains(inputs_[input]);
}

std::optional<Outcome> SharedMeshes::without_repeats(std::size_t input, const Outcome& outcome) {
    if (!may_share(inputs_[input]) || outcome.report.findings.empty()) {
        return std::nullopt;
    }

    reported_.try_emplace(inputs_[input].identity(), outcome.path, faults_in(outcome, ""));
    std::map<std::string, const Reported*> of_file;
    std::map<std::pair<std::string, Fault>, std::size_t> met;
    std::set<std::string> reporters;
    Outcome rest = outcome;
    rest.report.findings.clear();
    for (const Finding& finding : outcome.report.findings) {
        const std::string& file = finding.place.mesh_file;
        const Reported* reported = nullptr;
        if (is_about_a_mesh(finding) && !file.empty()) {
            reported =
                (of_file.contains(file) ? of_file.find(file) : of_file.emplace(file, reported_of(file, outcome)).first)
                    ->second;
        }
        const Fault fault = fault_of(finding);
        if (reported != nullptr && reported->faults.contains(fault) &&
            ++met[{finding.place.region + finding.place.object + finding.place.cell, fault}] <=
                reported->faults.at(fault)) {
            uncount(finding, rest.report);
            reporters.insert(reported->by);
        } else {
            rest.report.findings.push_back(finding);
        }
    }
    std::erase_if(rest.report.counts, [](const RuleCount& entry) { return entry.count == 0; });
    rest.reported_in.assign(reporters.begin(), reporters.end());
    return reporters.empty() ? std::nullopt : std::optional{std::move(rest)};
}

} // namespace navcheck::tool
