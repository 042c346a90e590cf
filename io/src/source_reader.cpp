#include "io/source_reader.hpp"

#include "navmesh/refusal.hpp"

#include <algorithm>

namespace navcheck {
namespace {

[[noreturn]] void refuse_changed() {
    refuse(FailureKind::io, "the file changed while it was being read; try again");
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

void SourceReader::read_into(std::string& buffer, std::uint64_t offset, std::uint64_t count) {
    if (count > buffer.max_size()) {
        throw std::bad_alloc{};
    }
    buffer.resize(static_cast<std::size_t>(count));
    read(offset, buffer);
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
        read_into(window_, offset, std::min<std::uint64_t>(left, std::uint64_t{wanted} * 16));
        window_offset_ = offset;
    }
    return std::string_view{window_}.substr(static_cast<std::size_t>(offset - window_offset_));
}

std::string SourceReader::all_from(std::uint64_t offset) {
    if (!file_) {
        return std::string{source_.memory_.substr(static_cast<std::size_t>(offset))};
    }
    std::string bytes;
    read_into(bytes, offset, source_.size() - offset);
    require_unchanged();
    return bytes;
}

std::string head_of(const Source& source) {
    return std::string{SourceReader{source}.from(0, 256).substr(0, 4096)};
}

} // namespace navcheck
