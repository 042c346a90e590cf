#pragma once

#include "xml/record.hpp"

namespace navcheck {

/// How far `scan_plain_record` may read past the first NUL.
inline constexpr std::size_t plain_record_padding = 32;

/// Scans blanks and then one `vert` or `tri` that has only known attributes, each once and plainly spelt.
/// Returns the end of it and sets `start` to its `<`, or returns null for anything else, valid or not.
const char* scan_plain_record(const char* text, RecordKind kind, Record& record, const char*& start);

} // namespace navcheck
