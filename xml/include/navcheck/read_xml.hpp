#pragma once

#include <navcheck/document.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// Reads a ground mesh from XML text, valid or not. Elements may nest 64 deep.
Result<Document> read_xml(const Source& source);

} // namespace navcheck
