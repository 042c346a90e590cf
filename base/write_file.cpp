#include "base/write_file.hpp"
#include "base/file_identity.hpp"
#include "base/interrupts.hpp"
#include "base/refusal.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <list>
#include <random>

namespace navcheck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_write(const fs::path& path, const std::string& cause) {
    refuse(FailureKind::io, "cannot write {}: {}", path_text(path), cause);
}

bool is_device_or_pipe(const fs::path& path) {
    const std::optional<FileNumber> number = file_number(path);
    std::error_code error;
    return (number && number->is_device) || fs::is_other(path, error);
}

/// A new file beside the target, which is removed unless it takes the target's place.
class TemporaryFile {
public:
    explicit TemporaryFile(fs::path target) : target_(std::move(target)) {
        require_no_interrupt();
        std::random_device random;
        do {
            path_ = target_.parent_path() / fmt::format(".navcheck-{:08x}.tmp", random());
            file_ = create_file(path_);
        } while (!file_ && errno == EEXIST);
        if (!file_) {
            refuse_write(target_, last_error_text());
        }
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        file_.reset();
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    void fill(std::string_view bytes) {
        std::error_code error;
        if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
            // Some file systems have no permissions, and that is no reason to fail.
            fs::permissions(path_, old.permissions(), error);
        }
        constexpr std::size_t piece = std::size_t{1} << 22U;
        for (std::size_t at = 0; at < bytes.size(); at += piece) {
            require_no_interrupt();
            if (!write_bytes(file_.get(), bytes.substr(at, piece))) {
                refuse_write(target_, last_error_text());
            }
        }
        if (!flush_to_disk(file_.get()) || std::fclose(file_.release()) != 0) {
            refuse_write(target_, last_error_text());
        }
        require_no_interrupt();
    }

    void replace_target() {
        std::error_code error;
        fs::rename(path_, target_, error);
        if (error) {
            refuse_write(target_, error.message());
        }
    }

private:
    void require_no_interrupt() const {
        if (InterruptGuard::is_interrupted()) {
            refuse_write(target_, "navcheck was interrupted");
        }
    }

    InterruptGuard guard_;
    fs::path target_;
    fs::path path_;
    FileHandle file_;
};

} // namespace

std::optional<Failure> write_file(const fs::path& path, std::string_view bytes) {
    return write_files(std::array{FileToWrite{path, bytes}});
}

std::optional<Failure> write_files(std::span<const FileToWrite> files) {
    const Result<bool> written = guarded([&] {
        std::list<TemporaryFile> filled;
        for (const auto& [path, bytes] : files) {
            const std::optional<fs::path> target = follow_links(path);
            if (!target) {
                refuse_write(path, "it is a loop of symbolic links");
            }
            const std::optional<int> descriptor = descriptor_named(*target);
            if (!descriptor && !is_device_or_pipe(path)) {
                filled.emplace_back(*target).fill(bytes);
            } else if (const FileHandle stream = descriptor ? open_descriptor(*descriptor) : open_file(path, "wb");
                       !stream || !write_bytes(stream.get(), bytes)) {
                refuse_write(path, last_error_text());
            }
        }
        std::ranges::for_each(filled, &TemporaryFile::replace_target);
        return true;
    });
    return written ? std::nullopt : std::optional{written.failure()};
}

} // namespace navcheck
