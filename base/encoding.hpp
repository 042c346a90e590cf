#pragma once

#include <navcheck/source.hpp>

#include <span>
#include <string>
#include <string_view>

namespace navcheck {

enum class Encoding : std::uint8_t { utf8, utf16, latin1 };

struct DecodedText {
    /// UTF-8, with its byte-order mark if it had one.
    std::string text;
    Encoding encoding = Encoding::utf8;
};

bool looks_like_utf16(std::string_view head);

/// The start of a text in any encoding, without leading blanks, well enough to tell its format.
std::string ascii_start(std::string head);

/// Tells the encoding from the bytes, since declarations lie. What is neither UTF-16 nor UTF-8 is Latin-1.
DecodedText decode_text(std::string bytes);

/// The source in which offsets into the decoded text count: the original one, unless the text was converted.
Source source_of_text(const Source& original, const DecodedText& decoded);

/// Plain ASCII in place of a stretch of decoded text.
struct TextEdit {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string text;
};

/// A text file with edits, which are in order and do not overlap. Every other byte stays, in whatever encoding it has.
std::string with_edits(const std::string& bytes, std::span<const TextEdit> edits);

/// Refuses text with a merge-conflict marker at the start of a line.
void refuse_merge_conflict(std::string_view text);
void refuse_nul(std::string_view text);

} // namespace navcheck
