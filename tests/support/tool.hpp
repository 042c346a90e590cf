#pragma once

#include "support/meshes.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace navcheck::test {

struct Ran {
    int exit_code = 0;
    std::string out;
    std::string err;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
    /// The JSON report on the first file.
    [[nodiscard]] nlohmann::json file() const { return json().at("files").at(0); }
};

std::string read_file(const std::filesystem::path& path);

/// For a test that needs symbolic links, or names that Windows forbids.
#if defined(_WIN32)
#define NAVCHECK_NEEDS_UNIX_FILES() GTEST_SKIP()
#else
#define NAVCHECK_NEEDS_UNIX_FILES() static_cast<void>(0)
#endif

/// Splits at blanks, but not inside single quotes.
Names split_arguments(const std::string& line);

/// A scratch folder in which to run the command.
class Workspace : public testing::Test {
protected:
    Workspace();
    ~Workspace() override;

    void write(const std::string& name, const std::string& content) const;
    void write(const std::string& name, const GroundMesh& mesh) const { write(name, xml_of(mesh)); }
    [[nodiscard]] std::string read(const std::string& name) const { return read_file(folder / name); }
    [[nodiscard]] bool exists(const std::string& name) const { return std::filesystem::exists(folder / name); }
    /// The names in a folder, sorted.
    [[nodiscard]] Names list(const std::string& name) const;
    /// Runs the command in this process, with a file as its standard input. `from` is its working folder.
    [[nodiscard]] Ran nav(const std::string& arguments, const std::string& input = "../empty",
                          const std::string& from = ".") const;

    std::filesystem::path folder;
};

} // namespace navcheck::test
