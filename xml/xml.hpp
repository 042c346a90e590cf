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

/// Gives the whole text to pugixml. This defines what is accepted, and every error message.
Document read_xml_whole(const Source& source);

/// Streams the runs of plain vertices and faces, and gives pugixml the rest. It returns the same document as
/// `read_xml_whole`, or nothing. `in_halves` has a second thread stream the faces from the middle of the file on.
std::optional<Document> read_xml_streaming(const Source& source, bool in_halves = false);

/// The first of those two that reads it.
Result<Document> read_xml(const Source& source, bool may_use_a_thread);

} // namespace navcheck
