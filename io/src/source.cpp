#include <navcheck/source.hpp>

#include "io/platform.hpp"
#include "navmesh/refusal.hpp"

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

std::optional<Source> Source::companion(const std::filesystem::path& name) const {
    if (!companions_) {
        return std::nullopt;
    }
    const auto found = companions_->find(name.lexically_normal());
    return found == companions_->end() ? std::nullopt : std::optional{found->second};
}

Source Source::from_view(std::span<const std::byte> bytes, fs::path name) {
    Source source;
    source.path_ = std::move(name);
    source.size_ = bytes.size();
    source.memory_ = {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    return source;
}

} // namespace navcheck
