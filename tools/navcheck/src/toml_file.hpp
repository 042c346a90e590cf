#pragma once

#include "settings.hpp"

#include <toml++/toml.h>

namespace navcheck::tool {

/// A parsed TOML file whose errors end the run with its name and a line.
class TomlFile {
public:
    explicit TomlFile(std::filesystem::path path);

    [[nodiscard]] const toml::table& root() const { return root_; }
    [[noreturn]] void fail(const toml::source_region& where, std::string_view problem) const;

private:
    std::filesystem::path path_;
    toml::table root_;
};

/// A path with `/`, as seen from the folder of a configuration or baseline file.
std::string path_from_folder_of(const std::filesystem::path& file, const std::filesystem::path& path);

} // namespace navcheck::tool
