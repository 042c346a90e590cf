#pragma once

#include "base/platform.hpp"

#include <tuple>

namespace navcheck {

/// Follows symbolic links, even to a file that does not exist yet, but stops at the name of an open descriptor.
/// Nothing for a loop.
std::optional<std::filesystem::path> follow_links(std::filesystem::path path);

/// A path with `/`, as seen from the folder of a configuration or baseline file.
std::string path_from_folder_of(const std::filesystem::path& file, const std::filesystem::path& path);

/// As `glob_matches`. On Windows case is ignored, and a backslash is a slash.
bool path_matches(std::string_view pattern, std::string_view path);

/// Which file a path leads to, whether or not it exists: equal through links and other spellings.
class FileIdentity {
public:
    explicit FileIdentity(const std::filesystem::path& path);
    explicit FileIdentity(int descriptor);

    /// The open descriptor through which it is reached, if it is.
    [[nodiscard]] std::optional<int> descriptor() const { return descriptor_; }
    /// Absolute and without links. Two hard links to one file differ here.
    [[nodiscard]] const std::filesystem::path& real_path() const { return real_path_; }
    /// An ordinary file, now or once it is written: what it holds can be lost.
    [[nodiscard]] bool is_stored() const { return number_ ? number_->is_regular : !descriptor_; }
    [[nodiscard]] bool is_device() const { return number_ && number_->is_device; }

    bool operator==(const FileIdentity& other) const { return key() == other.key(); }
    bool operator<(const FileIdentity& other) const { return key() < other.key(); }

private:
    [[nodiscard]] std::tuple<std::uint64_t, std::uint64_t, std::string> key() const;

    std::optional<int> descriptor_;
    std::optional<FileNumber> number_;
    std::filesystem::path real_path_;
};

} // namespace navcheck
