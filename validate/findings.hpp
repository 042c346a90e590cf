#pragma once

#include "navmesh/level.hpp"
#include "validate/solids.hpp"

#include <navcheck/validate.hpp>

#include <algorithm>
#include <concepts>
#include <map>
#include <tuple>
#include <vector>

namespace navcheck {

/// Equal for the findings that have a `tile_fault`, and are about the same one.
using TileFault = std::tuple<std::string, std::string, std::optional<std::uint32_t>, std::optional<std::uint32_t>,
                             std::optional<std::uint32_t>>;
inline TileFault tile_fault_of(std::string_view rule, const Remark& remark) {
    return {std::string{rule}, remark.place.mesh_file, remark.place.mesh_number, remark.place.polygon,
            remark.tile_fault};
}

namespace detail {

/// Counts the findings of one rule, and keeps those that come first in the file.
class FindingSink {
public:
    FindingSink(const Level& level, const Rule& rule, std::size_t most_kept)
        : severity(rule.severity), level_(level), rule_(rule), most_kept_(most_kept),
          keeps_file_order_(!rule.judges_polygons) {}

    [[nodiscard]] const Rule& rule() const { return rule_; }
    [[nodiscard]] bool is_empty() const { return count_ == 0; }
    /// Keeps those that are reported first instead. A rule about polygons does so anyway, since it has no faces to sort
    /// by.
    void keep_in_order_given() { keeps_file_order_ = false; }
    /// False when the finding will not be shown, and need not be described.
    bool count(const Subject& subject);
    void keep(const Subject& subject, Remark remark);
    void move_into(Report& report);

    /// It is the rule's own, unless a check raises it before it reports.
    Severity severity;
    /// That of all its findings.
    double area = 0;

private:
    void trim();

    const Level& level_;
    const Rule& rule_;
    std::size_t most_kept_;
    bool keeps_file_order_;
    std::size_t count_ = 0;
    std::vector<Finding> kept_;
    /// The number among those of each fault of a tile.
    std::map<TileFault, std::size_t> tile_faults_;
    /// Once enough are kept, the last of them in the file.
    std::optional<Remark> last_shown_;
};

} // namespace detail

/// All that is found on one level. Whoever finds a fault reports it here under the name of its rule, and it counts if
/// that rule is on. The level and the options must outlive it.
class Findings {
public:
    Findings(const Level& level, const ValidateOptions& options, SolidsOnDemand solids = {});

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const ValidateOptions& options() const { return options_; }
    /// What tells why two floors are apart.
    [[nodiscard]] const SolidsOnDemand& solids() const { return solids_; }
    /// One for each rule that is on, in the order in which they run.
    std::span<detail::FindingSink> sinks() { return sinks_; }

    /// `describe` returns the Remark, and is called only if the finding may be shown.
    template <std::invocable Describe>
    void report(std::string_view rule, const Subject& subject, Describe describe) {
        if (detail::FindingSink* const sink = sink_of(rule); sink != nullptr && sink->count(subject)) {
            sink->keep(subject, describe());
        }
    }

    /// Reports things that have an area, so that `max_findings` keeps the largest and only those are described.
    template <class Item, class AreaOf, class SubjectOf, class Describe>
    void report_largest_first(std::string_view rule, std::vector<Item> items, AreaOf area_of, SubjectOf subject_of,
                              Describe describe) {
        detail::FindingSink* const sink = sink_of(rule);
        if (sink == nullptr) {
            return;
        }
        std::ranges::stable_sort(items, std::ranges::greater{}, area_of);
        sink->keep_in_order_given();
        for (Item& item : items) {
            sink->area += std::optional<double>{std::invoke(area_of, item)}.value_or(0);
            if (const Subject subject = subject_of(item); sink->count(subject)) {
                sink->keep(subject, describe(item));
            }
        }
    }
    /// The same for remarks, which have their own areas and subjects.
    void report_largest_first(std::string_view rule, std::vector<Remark> remarks);

    /// For a rule that runs and `may_be_error`.
    void raise_to_error(std::string_view rule) { sink_of(rule)->severity = Severity::error; }
    void add_hint(Hint hint) { report_.hints.push_back(std::move(hint)); }

    /// The report with its counts, its status, and its findings sorted and placed. Call it once.
    Report finish();

private:
    detail::FindingSink* sink_of(std::string_view rule);

    const Level& level_;
    const ValidateOptions& options_;
    SolidsOnDemand solids_;
    std::vector<detail::FindingSink> sinks_;
    Report report_;
};

} // namespace navcheck
