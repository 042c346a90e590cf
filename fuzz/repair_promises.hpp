#pragma once

#include <navcheck/repair.hpp>

namespace navcheck::fuzz {

/// Repairs a document, and returns the first promise of `repair` that it breaks, or an empty string.
std::string broken_repair_promise(const Document& input, const RepairOptions& options);

inline std::size_t join_warnings(const Report& report) {
    return report.count("unconnected-edge") + report.count("near-miss") + report.count("t-junction") +
           report.count("overlap") + report.count("incomplete");
}

} // namespace navcheck::fuzz
