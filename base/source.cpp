#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <navcheck/source.hpp>

#include <algorithm>
#include <cerrno>

namespace navcheck {
namespace {

namespace fs = std::filesystem;

std::string drain(std::FILE* stream, std::uint64_t max_size) {
    std::string bytes;
    std::string chunk(std::size_t{1} << 16U, '\0');
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stream)) {
        if (bytes.size() + count > max_size) {
            refuse(FailureKind::limit, "the input is larger than the limit of {} bytes (--max-size)", max_size);
        }
        bytes.append(chunk, 0, count);
    }
    if (std::ferror(stream) != 0) {
        refuse(FailureKind::io, "cannot read the input: {}", last_error_text());
    }
    return bytes;
}

} // namespace

Result<Source> Source::from_file(const fs::path& path, std::uint64_t max_size) {
    return guarded([&] {
        std::error_code error;
        const auto require_success = [&] {
            if (error) {
                refuse(FailureKind::io, "cannot open the file: {}", error.message());
            }
        };
        const fs::file_status status = fs::status(path, error);
        require_success();
        if (fs::is_directory(status)) {
            refuse(FailureKind::io, "this is a folder, not a file");
        }
        if (!fs::is_regular_file(status)) {
            const FileHandle stream = open_stream(path);
            if (!stream) {
                refuse(FailureKind::io, "cannot open the file: {}",
                       errno == ETIMEDOUT ? "nothing writes to this pipe" : last_error_text());
            }
            return from_string(drain(stream.get(), max_size), path);
        }
        Source source;
        source.path_ = path;
        source.is_file_ = true;
        source.modified_ = fs::last_write_time(path, error);
        require_success();
        source.size_ = fs::file_size(path, error);
        require_success();
        if (source.size_ > max_size) {
            refuse(FailureKind::limit, "the file has {} bytes, more than the limit of {} (--max-size)", source.size_,
                   max_size);
        }
        return source;
    });
}

Result<Source> Source::from_standard_input(std::uint64_t max_size) {
    set_binary_mode(stdin);
    return guarded([&] { return from_string(drain(stdin, max_size)); });
}

Source Source::from_string(std::string bytes, fs::path name) {
    auto owned = std::make_shared<const std::string>(std::move(bytes));
    Source source = from_view(std::as_bytes(std::span{*owned}), std::move(name));
    source.owned_ = std::move(owned);
    return source;
}

Source Source::with_companion(const std::filesystem::path& name, std::string bytes) const {
    auto all = companions_ ? *companions_ : std::map<std::filesystem::path, Source>{};
    all.insert_or_assign(name.lexically_normal(), from_string(std::move(bytes), name));
    Source copy = *this;
    copy.companions_ = std::make_shared<decltype(all)>(std::move(all));
    return copy;
}

Source Source::with_bytes(std::string bytes) const {
    Source other = from_string(std::move(bytes), path_);
    other.stands_for_file_ = has_folder();
    other.companions_ = companions_;
    return other;
}

std::optional<Source> Source::companion(const std::filesystem::path& name) const {
    if (!companions_) {
        return std::nullopt;
    }
    const auto found = companions_->find(name.lexically_normal());
    return found == companions_->end() ? std::nullopt : std::optional{found->second};
}

std::vector<fs::path> Source::companion_names() const {
    std::vector<fs::path> names;
    if (companions_) {
        std::ranges::transform(*companions_, std::back_inserter(names), [](const auto& entry) { return entry.first; });
    }
    return names;
}

Source Source::from_view(std::span<const std::byte> bytes, fs::path name) {
    Source source;
    source.path_ = std::move(name);
    source.size_ = bytes.size();
    source.memory_ = {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    return source;
}

namespace {

[[noreturn]] void refuse_changed() {
    refuse(FailureKind::io, "the file changed while it was being read; try again");
}

/// With 32-bit addresses, a file can be larger than any string.
std::size_t as_string_size(std::uint64_t count) {
    if (count > std::string{}.max_size()) {
        throw std::bad_alloc{};
    }
    return static_cast<std::size_t>(count);
}

} // namespace

SourceReader::SourceReader(const Source& source) : source_(source) {
    if (source.is_file()) {
        file_ = open_file(source.path(), "rb");
        if (!file_) {
            refuse(FailureKind::io, "cannot open the file: {}", last_error_text());
        }
        static_cast<void>(std::setvbuf(file_.get(), nullptr, _IONBF, 0));
        require_unchanged();
    }
}

void SourceReader::require_unchanged() const {
    std::error_code error;
    if (file_ && (std::filesystem::last_write_time(source_.path(), error) != source_.modified_ ||
                  std::filesystem::file_size(source_.path(), error) != source_.size())) {
        refuse_changed();
    }
}

void SourceReader::read(std::uint64_t offset, std::span<char> into) {
    if (!file_) {
        source_.memory_.copy(into.data(), into.size(), static_cast<std::size_t>(offset));
    } else if (!seek_to(file_.get(), offset) || std::fread(into.data(), 1, into.size(), file_.get()) != into.size()) {
        if (std::feof(file_.get()) != 0) {
            refuse_changed();
        }
        refuse(FailureKind::io, "cannot read the file: {}", last_error_text());
    }
}

std::string_view SourceReader::from(std::uint64_t offset, std::size_t wanted) {
    offset = std::min(offset, source_.size());
    if (!file_) {
        return source_.memory_.substr(static_cast<std::size_t>(offset));
    }
    const std::uint64_t left = source_.size() - offset;
    if (offset < window_offset_ || offset + std::min<std::uint64_t>(wanted, left) > window_offset_ + window_.size()) {
        // Sixteen times the request keeps re-reading small, and the window in the processor's cache.
        window_.resize(as_string_size(std::min<std::uint64_t>(left, std::uint64_t{wanted} * 16)));
        read(offset, window_);
        window_offset_ = offset;
    }
    return std::string_view{window_}.substr(static_cast<std::size_t>(offset - window_offset_));
}

std::string SourceReader::all_from(std::uint64_t offset) {
    if (!file_) {
        return std::string{source_.memory_.substr(static_cast<std::size_t>(offset))};
    }
    // A string that is resized is first filled with zeros, which in WebAssembly takes longer than the reading.
    std::string bytes;
    bytes.reserve(as_string_size(source_.size() - offset));
    while (offset + bytes.size() < source_.size()) {
        bytes += from(offset + bytes.size(), 16384);
    }
    require_unchanged();
    return bytes;
}

std::string head_of(const Source& source) {
    return std::string{SourceReader{source}.from(0, 256).substr(0, 4096)};
}

namespace {

constexpr std::size_t longest_excerpt = 240;
constexpr std::size_t read_ahead = 8192;
constexpr std::size_t npos = std::string_view::npos;

/// Counts lines, which end in LF, CRLF or CR, and the characters of the last one.
struct LineCounter {
    std::uint64_t line = 1;
    std::uint64_t column = 1;
    bool after_cr = false;

    void pass(std::string_view bytes) {
        if (bytes.empty()) {
            return;
        }
        line += static_cast<std::uint64_t>(std::ranges::count(bytes, '\n')) - (after_cr && bytes[0] == '\n' ? 1 : 0);
        for (std::size_t at = bytes.find('\r'); at != npos; at = bytes.find('\r', at + 1)) {
            line += bytes.substr(at + 1).starts_with('\n') ? 0U : 1U;
        }
        after_cr = bytes.back() == '\r';
        const auto last_break =
            std::find_if(bytes.rbegin(), bytes.rend(), [](char c) { return c == '\n' || c == '\r'; });
        column = last_break == bytes.rend() ? column : 1;
        column += static_cast<std::uint64_t>(
            std::count_if(bytes.rbegin(), last_break, [](char c) { return !is_continuation(c); }));
    }
};

/// The line round `at`; of a long one, just the tag or the piece there.
std::string excerpt_at(std::string_view window, std::size_t at) {
    const std::size_t break_before = window.substr(0, at).find_last_of("\r\n");
    const std::size_t line_start = break_before == npos ? 0 : break_before + 1;
    const std::size_t line_end = std::min(window.find_first_of("\r\n", at), window.size());
    if (line_end - line_start <= longest_excerpt) {
        return std::string{trim(window.substr(line_start, line_end - line_start))};
    }
    const std::size_t earliest = at - std::min(at - line_start, longest_excerpt / 2);
    const std::size_t tag = window.rfind('<', at);
    const std::size_t start =
        tag != npos && tag >= earliest ? tag : std::max(character_start(window, earliest), line_start);
    const std::size_t tag_end = window.find('>', at);
    const std::size_t end =
        std::min({tag_end == npos ? npos : tag_end + 1, line_end, character_start(window, start + longest_excerpt)});
    return (trim(window.substr(line_start, start - line_start)).empty() ? "" : "...") +
           std::string{trim(window.substr(start, end - start))} + (end < line_end ? "..." : "");
}

} // namespace

void find_lines(const Source& text, std::vector<Place*> places) {
    std::erase_if(places, [](const Place* place) { return !place->offset; });
    if (places.empty()) {
        return;
    }
    std::ranges::sort(places, {}, [](const Place* place) { return place->offset; });
    try {
        SourceReader reader{text};
        LineCounter counter;
        const std::uint64_t first = reader.from(0, read_ahead).starts_with(utf8_bom) ? utf8_bom.size() : 0;
        std::uint64_t passed = first;
        for (Place* const place : places) {
            const std::uint64_t offset = std::clamp(place->offset.value_or(0), first, text.size());
            const auto before = static_cast<std::size_t>(std::min<std::uint64_t>(offset - first, longest_excerpt + 1));
            while (passed < offset - before) {
                const std::string_view ahead = reader.from(passed, read_ahead);
                const auto count =
                    static_cast<std::size_t>(std::min<std::uint64_t>(ahead.size(), offset - before - passed));
                counter.pass(ahead.substr(0, count));
                passed += count;
            }
            const std::string_view window = reader.from(passed, read_ahead).substr(0, before + longest_excerpt + 1);
            LineCounter here = counter;
            here.pass(window.substr(0, before));
            place->line = here.line;
            place->column = here.column;
            place->excerpt = excerpt_at(window, before);
        }
    } catch (const Refusal&) {
        // Lines of a file that has changed would be wrong, and the findings are still worth having.
        return;
    }
}

} // namespace navcheck
