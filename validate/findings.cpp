#include "validate/findings.hpp"
#include "navmesh/origins.hpp"

#include <navcheck/document.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/validate.hpp>

#include <tuple>

namespace navcheck {
namespace {

/// Without offsets: the whole file, then vertices, faces and other elements, each by number.
auto file_order(std::optional<std::uint64_t> offset, const Subject& subject) {
    const auto rank = [](auto id) { return id.index() + 1U; };
    return std::tuple{offset.value_or(0), rank(subject.element), rank(subject.face), subject.edge.value_or(0),
                      rank(subject.vertex)};
}

auto file_order(const Remark& remark) {
    return file_order(remark.place.offset, anchor_of(remark));
}

/// Sorts by severity, then in file order.
void sort_findings(std::vector<Finding>& findings) {
    const auto before = [](const Finding& a, const Finding& b) {
        return a.severity != b.severity ? a.severity < b.severity : file_order(a) < file_order(b);
    };
    if (!std::ranges::is_sorted(findings, before)) {
        std::ranges::stable_sort(findings, before);
    }
}

} // namespace

bool detail::FindingSink::count(const Subject& subject) {
    ++count_;
    if (!keeps_file_order_) {
        // Past the last that is kept, a cell may still be one more of a tile that has been.
        return most_kept_ == 0 || kept_.size() < most_kept_ || !tile_faults_.empty();
    }
    return !last_shown_ || subject == Subject{} ||
           file_order(offset_of(level_.known(), subject), subject) < file_order(*last_shown_);
}

void detail::FindingSink::keep(const Subject& subject, Remark remark) {
    if (most_kept_ != 0 && !keeps_file_order_) {
        const auto known =
            remark.tile_fault ? tile_faults_.find(tile_fault_of(rule_.name, remark)) : tile_faults_.end();
        if (known != tile_faults_.end()) {
            ++kept_[known->second].cells;
        }
        if (known != tile_faults_.end() || kept_.size() == most_kept_) {
            return;
        }
        if (remark.tile_fault) {
            tile_faults_.emplace(tile_fault_of(rule_.name, remark), kept_.size());
        }
    }
    remark.subject = subject;
    anchor(level_.known(), remark);
    kept_.push_back({std::move(remark), rule_.name, severity});
    if (most_kept_ != 0 && kept_.size() / 2 >= most_kept_) {
        trim();
    }
}

void detail::FindingSink::trim() {
    if (most_kept_ != 0 && kept_.size() > most_kept_) {
        sort_findings(kept_);
        kept_.resize(most_kept_);
        last_shown_ = static_cast<const Remark&>(kept_.back());
    }
}

void detail::FindingSink::move_into(Report& report) {
    if (count_ == 0) {
        return;
    }
    trim();
    report.counts.push_back({rule_.name, severity, count_, area});
    if (report.findings.empty()) {
        report.findings = std::move(kept_);
    } else {
        std::ranges::move(kept_, std::back_inserter(report.findings));
    }
}

Findings::Findings(const Level& level, const ValidateOptions& options, SolidsOnDemand solids)
    : level_(level), options_(options), solids_(std::move(solids)) {
    for (const Rule* const rule : options.rules.listed()) {
        if (rule->judges_polygons && !level.file().polygons) {
            continue;
        }
        if (options.rules.runs(*rule)) {
            sinks_.emplace_back(level, *rule, options.max_findings);
        } else if (options.rules.profile().is_gate(rule->name)) {
            report_.errors_off.push_back(rule->name);
        }
    }
}

detail::FindingSink* Findings::sink_of(std::string_view rule) {
    const auto found = std::ranges::find_if(sinks_, [&](const auto& sink) { return sink.rule().name == rule; });
    return found != sinks_.end() ? &*found : nullptr;
}

void Findings::report_largest_first(std::string_view rule, std::vector<Remark> remarks) {
    report_largest_first(
        rule, std::move(remarks), &Remark::area, [](const Remark& remark) { return remark.subject; },
        [](Remark& remark) { return std::move(remark); });
}

Report Findings::finish() {
    const EngineProfile& engine = options_.rules.profile();
    if (const PolygonMesh* const polygons = level_.file().polygons.get();
        polygons != nullptr && engine.judges_polygons) {
        report_.engine = engine.name;
        report_.vertex_count = polygons->vertices.size();
        report_.face_count = static_cast<std::size_t>(std::ranges::count(polygons->states, PolygonState::ground));
    } else {
        report_.vertex_count = level_.ground().mesh.vertex_count();
        report_.face_count = level_.ground().mesh.face_count();
    }
    for (detail::FindingSink& sink : sinks_) {
        sink.move_into(report_);
    }
    report_.status = report_.count(Severity::error) == 0 ? Status::valid : Status::invalid;
    sort_findings(report_.findings);
    locate_all(level_.known(), report_.findings);
    return std::move(report_);
}

std::string_view to_string(Status status) {
    constexpr std::array<std::string_view, 3> names{"valid", "invalid", "unreadable"};
    return names[static_cast<std::size_t>(status)];
}

std::size_t Report::count(std::string_view rule) const {
    for (const RuleCount& entry : counts) {
        if (entry.rule == rule) {
            return entry.count;
        }
    }
    return 0;
}

std::size_t Report::count(Severity severity) const {
    std::size_t total = 0;
    for (const RuleCount& entry : counts) {
        total += entry.severity == severity ? entry.count : 0;
    }
    return total;
}

Report to_report(const Failure& failure) {
    const std::string rule{to_string(failure.kind)};
    return {.findings = {Finding{{.message = failure.message, .place = failure.place}, rule, Severity::error}},
            .counts = {{rule, Severity::error, 1}}};
}

} // namespace navcheck
