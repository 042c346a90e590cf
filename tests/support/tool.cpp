#include "support/tool.hpp"

#include "tools/navcheck/program.hpp"

#include <cstdio>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace navcheck::test {

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream stream{path, std::ios::binary};
    if (!stream) {
        throw std::runtime_error{"cannot open " + path.string()};
    }
    std::ostringstream content;
    content << stream.rdbuf();
    return content.str();
}

Names split_arguments(const std::string& line) {
    Names words;
    std::istringstream stream{line};
    for (std::string word; stream >> std::quoted(word, '\'', '\0');) {
        words.push_back(word);
    }
    return words;
}

Workspace::Workspace() {
    do {
        folder = std::filesystem::temp_directory_path() / ("navcheck-test-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(folder));
    folder /= "work";
    std::filesystem::create_directory(folder);
    write("../empty", "");
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(folder.parent_path(), ignored);
}

void Workspace::write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream{folder / name, std::ios::binary} << content;
}

Names Workspace::list(const std::string& name) const {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator{folder / name}) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

Ran Workspace::nav(const std::string& arguments, const std::string& input, const std::string& from) const {
    if (std::freopen((folder / input).string().c_str(), "rb", stdin) == nullptr) {
        throw std::runtime_error{"cannot open " + input};
    }
    const std::filesystem::path before = std::filesystem::current_path();
    // Windows takes a path without a drive to be on that of the folder before it.
    std::filesystem::current_path(std::filesystem::path{from}.has_root_directory() ? std::filesystem::path{from}
                                                                                   : folder / from);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int exit_code = tool::run_program(split_arguments(arguments));
    std::filesystem::current_path(before);
    return {exit_code, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

} // namespace navcheck::test
