#pragma once

#include <navcheck/finding.hpp>
#include <navcheck/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

enum class Status : std::uint8_t { valid, invalid, unreadable };

/// "valid", "invalid" or "unreadable".
std::string_view to_string(Status status);

struct RuleCount {
    std::string rule;
    Severity severity = Severity::error;
    std::size_t count = 0;
    bool operator==(const RuleCount&) const = default;
};

struct Report {
    Status status = Status::unreadable;
    std::size_t vertex_count = 0;
    std::size_t face_count = 0;
    /// By severity, then in file order. `max_findings` may leave some out.
    std::vector<Finding> findings{};
    /// For each rule that found anything, how much it found, shown or not.
    std::vector<RuleCount> counts{};
    std::vector<Hint> hints{};
    /// The profile's gates that were not checked. Unless it is empty, `valid` says nothing about the engine.
    std::vector<std::string> errors_off{};
    /// The engine that judged the file's own polygons, whose vertices and polygons the two counts are then of. Empty if
    /// the ground mesh was judged.
    std::string engine{};

    [[nodiscard]] std::size_t count(std::string_view rule) const;
    [[nodiscard]] std::size_t count(Severity severity) const;
    bool operator==(const Report&) const = default;
};

/// The report on a file that cannot be checked: one error, named after the kind of failure.
Report to_report(const Failure& failure);

} // namespace navcheck
