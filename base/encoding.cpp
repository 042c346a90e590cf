#include "base/encoding.hpp"
#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <boost/endian/conversion.hpp>
#include <boost/nowide/utf/utf.hpp>

#include <array>

namespace navcheck {
namespace {

using namespace std::string_view_literals;

bool is_big_endian_utf16(std::string_view bytes) {
    return bytes[0] == '\xfe' || bytes[0] == '\0';
}

std::string from_utf16(std::string_view bytes) {

    if (bytes.size() % 2 != 0) {
        refuse(FailureKind::syntax, "the UTF-16 text ends in the middle of a character; the file is truncated");
    }
    const auto load = is_big_endian_utf16(bytes) ? boost::endian::load_big_u16 : boost::endian::load_little_u16;
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t index = 0; index < units.size(); ++index) {
        units[index] = load(reinterpret_cast<const unsigned char*>(&bytes[2 * index]));
    }
    std::string text;
    text.reserve(units.size());
    for (auto next = units.begin(); next != units.end();) {
        const std::size_t at = 2 * static_cast<std::size_t>(next - units.begin());
        const std::uint32_t character = boost::nowide::utf::utf_traits<char16_t>::decode(next, units.end());
        if (!boost::nowide::utf::is_valid_codepoint(character)) {
            refuse_at(at, FailureKind::syntax, "the UTF-16 text has half of a surrogate pair at byte {}", at);
        }
        append_character(text, character);
    }
    return text;
}

std::string from_latin1(std::string_view bytes) {
    // Files that are called Latin-1 come from Windows, where these 32 bytes are letters and punctuation.
    constexpr std::array<char16_t, 32> windows{0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                               0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                               0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                               0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    std::string text;
    text.reserve(bytes.size());
    if (bytes.starts_with(utf8_bom)) {
        text = utf8_bom;
        bytes.remove_prefix(utf8_bom.size());
    }
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        append_character(text, code >= 0x80 && code < 0xa0 ? windows[code - 0x80U] : code);
    }
    return text;
}

} // namespace

bool looks_like_utf16(std::string_view head) {
    if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff")) {
        return true;
    }
    const auto zero = [&](std::size_t at) { return head[at] == '\0'; };
    return head.size() >= 4 && zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1);
}

std::string ascii_start(std::string head) {
    if (looks_like_utf16(head)) {
        std::erase_if(head, [](char c) { return c == '\0' || c == '\xff' || c == '\xfe'; });
    }
    return std::string{trim(std::string_view{head}.substr(head.starts_with(utf8_bom) ? utf8_bom.size() : 0))};
}

DecodedText decode_text(std::string bytes) {
    for (const std::string_view start : {"\xff\xfe\0\0"sv, "\0\0\xfe\xff"sv, "<\0\0\0"sv, "\0\0\0<"sv}) {
        if (bytes.starts_with(start)) {
            refuse(FailureKind::unsupported, "the file is UTF-32 text; save it as UTF-8");
        }
    }
    if (looks_like_utf16(bytes)) {
        return {from_utf16(bytes), Encoding::utf16};
    }
    if (is_utf8(bytes)) {
        return {std::move(bytes), Encoding::utf8};
    }
    return {from_latin1(bytes), Encoding::latin1};
}

std::string with_edits(const std::string& bytes, std::span<const TextEdit> edits) {
    const DecodedText decoded = decode_text(bytes);
    const bool is_utf16 = decoded.encoding == Encoding::utf16;
    // A mark before Latin-1 is kept as it is.
    std::size_t in_text = decoded.encoding == Encoding::latin1 && bytes.starts_with(utf8_bom) ? utf8_bom.size() : 0;
    std::size_t in_bytes = in_text;
    const auto go_to = [&](std::size_t offset) {
        for (; decoded.encoding != Encoding::utf8 && in_text < offset; ++in_text) {
            // Each character counts at its first byte.
            const auto byte = static_cast<unsigned char>(decoded.text[in_text]);
            in_bytes += (byte & 0xc0U) == 0x80 ? 0U : !is_utf16 ? 1U : byte >= 0xf0 ? 4U : 2U;
        }
        return decoded.encoding == Encoding::utf8 ? offset : in_bytes;
    };
    std::string edited;
    edited.reserve(bytes.size());
    std::size_t copied = 0;
    for (const TextEdit& edit : edits) {
        edited.append(bytes, copied, go_to(edit.first) - copied);
        for (const char c : edit.text) {
            append_number(edited, static_cast<unsigned char>(c), is_utf16 ? 2 : 1,
                          is_utf16 && is_big_endian_utf16(bytes));
        }
        copied = go_to(edit.end);
    }
    return edited.append(bytes, copied);
}

Source source_of_text(const Source& original, const DecodedText& decoded) {
    return decoded.encoding == Encoding::utf8 ? original : Source::from_string(decoded.text, original.path());
}

void refuse_merge_conflict(std::string_view text) {
    for (const std::string_view marker : {"<<<<<<<"sv, ">>>>>>>"sv, "======="sv}) {
        for (std::size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
            const bool starts_line = at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r';
            if (starts_line && !text.substr(at + marker.size()).starts_with(marker[0])) {
                refuse_at(at, FailureKind::syntax, "the file has a merge conflict marker; resolve the conflict");
            }
        }
    }
}

void refuse_nul(std::string_view text) {
    if (const std::size_t at = text.find('\0'); at != std::string_view::npos) {
        refuse_at(at, FailureKind::syntax, "the text has a NUL byte; the file is damaged, or is not text");
    }
}

} // namespace navcheck
