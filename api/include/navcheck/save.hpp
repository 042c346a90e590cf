#pragma once

#include <navcheck/document.hpp>
#include <navcheck/encoded.hpp>
#include <navcheck/result.hpp>

#include <filesystem>

namespace navcheck {

/// The bytes of a document in a format, the same on any machine. XML and .tok hold any mesh, and .navbin a valid one.
Result<Encoded> encode(const Document& document, Format format);

/// Encodes in the format of the path's extension, and replaces the file whole or not at all.
Result<Encoded> save_file(const Document& document, const std::filesystem::path& path);

} // namespace navcheck
