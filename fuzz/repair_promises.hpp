#pragma once

#include <navcheck/repair.hpp>

namespace navcheck::fuzz {

/// Repairs a document, and returns the first promise of `repair` that it breaks, or an empty string.
std::string broken_repair_promise(const Document& input, const RepairOptions& options);

} // namespace navcheck::fuzz
