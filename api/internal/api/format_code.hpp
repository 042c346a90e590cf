#pragma once

// The functions that a row of navcheck/detail/format_table.hpp names, and what they are given.

#include <navcheck/document.hpp>
#include <navcheck/encoded.hpp>
#include <navcheck/half_edge_mesh.hpp>
#include <navcheck/import_options.hpp>
#include <navcheck/links.hpp>
#include <navcheck/source.hpp>

#include "navmesh/refusal.hpp"

namespace navcheck {

/// What speaks for a format, from the weakest to the strongest. The format with the strongest is taken.
enum class Evidence : std::uint8_t {
    ruled_out,         ///< even if the file has the format's extension
    none,              ///< which counts as `extension` if the file has it
    extension,         ///< and nothing else
    first_word,        ///< the text starts with one of the format's statements
    telling_extension, ///< an extension that is surer than any first word
    opening,           ///< the text starts as only this format can
    layout,            ///< the bytes are laid out as this format's are
    magic,             ///< a signature
};

/// The start of a file whose format is sought.
struct Sample {
    explicit Sample(const Source& source);

    std::string head;
    /// As ASCII, from the first statement on, however long the comments before that are.
    std::string text;
    /// In lower case.
    std::string first_word;
    std::uint64_t size;
    bool has_extension;
    /// The format of the extension.
    std::optional<Format> named;

    [[nodiscard]] bool starts_with_one_of(std::initializer_list<std::string_view> words) const;
    /// The first word is followed by a colon.
    [[nodiscard]] bool starts_with_label() const { return text.substr(first_word.size()).starts_with(':'); }
};

struct ReadJob {
    const Source& source;
    Format format;
    const ImportOptions& options;
};

struct WriteJob {
    const Document& document;
    Format format;
    const ImportOptions& options;
    /// The document's mesh if it is known to be valid, or else one with no faces.
    HalfEdgeMesh known_valid{};
    std::optional<Links> own_links{};

    /// For a format that holds only valid meshes: refuses any other. The view lasts as long as the job.
    HalfEdgeMesh valid_mesh();
};

namespace formats {

// Readers and writers report bad input with refuse().
using Recogniser = Evidence(const Sample& sample);
using Reader = Document(const ReadJob& job);
using Writer = Encoded(WriteJob& job);

#define NAVCHECK_DECLARE_FORMAT(name, library, extensions, recognise, read, write)                                     \
    Recogniser recognise;                                                                                              \
    Reader read;                                                                                                       \
    Writer write;
NAVCHECK_FORMATS(NAVCHECK_DECLARE_FORMAT)
Reader unreadable;
#undef NAVCHECK_DECLARE_FORMAT

} // namespace formats

struct FormatCode {
    formats::Reader* read = formats::unreadable;
    formats::Writer* write = formats::unwritable;
};

/// For each format in the order of the enum, the code that one library can reach.
using FormatCodes = std::span<const FormatCode>;

/// Detects the format unless it is given.
Result<Document> read_with(FormatCodes codes, const Source& source, std::optional<Format> format,
                           const ImportOptions& options);
Result<Encoded> write_with(FormatCodes codes, WriteJob job);

} // namespace navcheck
