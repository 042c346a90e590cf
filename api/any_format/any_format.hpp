#pragma once

// Reading and writing with every format that this build has. It serves the command and the C interface.

#include <navcheck/import.hpp>

namespace navcheck {

Result<Document> read_any_format(const Source& source, std::optional<Format> format, const ImportOptions& options);
Result<Encoded> encode_any_format(const Document& document, Format format, const Placement& placement);

} // namespace navcheck
