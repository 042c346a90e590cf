#pragma once

#include <navcheck/document.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// Reads a ground mesh from XML text, valid or not. Elements may nest 64 deep.
Result<Document> read_xml(const Source& source);
/// The same from tokenised XML.
Result<Document> read_tok(const Source& source);

/// Writes a document, valid or not, in the engine's spelling. What the format cannot hold is refused by name.
Result<std::string> write_xml(const Document& document);
/// The same as tokenised XML.
Result<std::string> write_tok(const Document& document);

} // namespace navcheck
