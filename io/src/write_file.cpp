#include <navcheck/write_file.hpp>

#include "io/src/platform.hpp"
#include "navmesh/src/refusal.hpp"

#include <cerrno>
#include <random>

namespace navcheck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_write(const fs::path& path, const std::string& cause) {
    refuse(FailureKind::io, "cannot write {}: {}", path_text(path), cause);
}

fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; fs::is_symlink(path, error); ++links) {
        if (links == most_links) {
            refuse_write(path, "it is a loop of symbolic links");
        }
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

bool put(std::FILE* file, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

/// A new file beside the target, which is removed unless it takes the target's place.
class TemporaryFile {
public:
    explicit TemporaryFile(fs::path target) : target_(std::move(target)) {
        std::random_device random;
        do {
            path_ = target_.parent_path() / fmt::format(".navcheck-{:08x}.tmp", random());
            file_ = open_file(path_, "wbx");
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

    void replace_target(std::string_view bytes) {
        std::error_code error;
        if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
            // Some file systems have no permissions, and that is no reason to fail.
            fs::permissions(path_, old.permissions(), error);
        }
        if (!put(file_.get(), bytes) || !flush_to_disk(file_.get()) || std::fclose(file_.release()) != 0) {
            refuse_write(target_, last_error_text());
        }
        fs::rename(path_, target_, error);
        if (error) {
            refuse_write(target_, error.message());
        }
    }

private:
    fs::path target_;
    fs::path path_;
    FileHandle file_;
};

} // namespace

std::optional<Failure> write_file(const fs::path& path, std::string_view bytes) {
    const Result<bool> written = guarded([&] {
        if (std::error_code error; fs::is_other(path, error)) {
            if (const FileHandle stream = open_file(path, "wb"); !stream || !put(stream.get(), bytes)) {
                refuse_write(path, last_error_text());
            }
        } else {
            TemporaryFile{follow_links(path)}.replace_target(bytes);
        }
        return true;
    });
    return written ? std::nullopt : std::optional{written.failure()};
}

} // namespace navcheck
