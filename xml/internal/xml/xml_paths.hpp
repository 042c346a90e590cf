#pragma once

#include <navcheck/document.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// Gives the whole text to pugixml. This defines what is accepted, and every error message.
Document read_xml_whole(const Source& source);

/// Streams the runs of plain vertices and faces, and gives pugixml the rest. It returns the same document as
/// `read_xml_whole`, or nothing.
std::optional<Document> read_xml_streaming(const Source& source);

} // namespace navcheck
