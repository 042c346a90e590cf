#include "base/file_identity.hpp"
#include "base/glob.hpp"

namespace navcheck {

std::optional<std::filesystem::path> follow_links(std::filesystem::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; !descriptor_named(path) && std::filesystem::is_symlink(path, error); ++links) {
        if (links == most_links) {
            return std::nullopt;
        }
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

std::string path_from_folder_of(const std::filesystem::path& file, const std::filesystem::path& path) {
    const auto whole = [](const std::filesystem::path& of) {
        std::error_code error;
        return std::filesystem::absolute(path_from_text(path_text(of)), error).lexically_normal();
    };
    return path_text(whole(path).lexically_proximate(whole(file).parent_path()));
}

bool path_matches(std::string_view pattern, std::string_view path) {
    return is_windows ? glob_matches(folded_name(pattern), folded_name(path)) : glob_matches(pattern, path);
}

FileIdentity::FileIdentity(const std::filesystem::path& path) {
    const std::filesystem::path target = follow_links(path).value_or(path);
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(target, error);
    real_path_ = std::filesystem::weakly_canonical(whole, error);
    if (error) {
        real_path_ = whole.lexically_normal();
    }
    descriptor_ = descriptor_named(target);
    // By the real path, since new/../level.xml leads nowhere until the run has made that folder.
    number_ = descriptor_ ? file_number(*descriptor_) : file_number(real_path_);
    number_ = number_ || descriptor_ ? number_ : file_number(target);
}

FileIdentity::FileIdentity(int descriptor) : descriptor_(descriptor), number_(file_number(descriptor)) {}

std::tuple<std::uint64_t, std::uint64_t, std::string> FileIdentity::key() const {
    if (number_) {
        return {number_->device, number_->file, {}};
    }
    return {UINT64_MAX, descriptor_.value_or(-1), folded_name(path_text(real_path_))};
}

} // namespace navcheck
