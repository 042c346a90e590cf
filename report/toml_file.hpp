#pragma once

#include <toml++/toml.h>

#include <filesystem>

namespace navcheck {

/// A parsed TOML file whose errors are refusals with its name and a line.
class TomlFile {
public:
    explicit TomlFile(std::filesystem::path path);

    [[nodiscard]] const toml::table& root() const { return root_; }
    [[noreturn]] void fail(const toml::source_region& where, std::string_view problem) const;

private:
    std::filesystem::path path_;
    toml::table root_;
};

} // namespace navcheck
