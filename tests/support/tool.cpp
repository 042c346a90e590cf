#include "support/tool.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <sys/wait.h>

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

Workspace::Workspace() {
    std::string pattern = (std::filesystem::temp_directory_path() / "navcheck-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error{"cannot make a scratch folder"};
    }
    folder = std::filesystem::path{pattern} / "work";
    std::filesystem::create_directory(folder);
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(folder.parent_path(), ignored);
}

void Workspace::write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream{folder / name, std::ios::binary} << content;
}

Ran Workspace::sh(const std::string& command) const {
    const char* const other_build = std::getenv("NAVCHECK_TEST_TOOL");
    const std::string tools =
        std::filesystem::path{other_build != nullptr ? other_build : NAVCHECK_TOOL}.parent_path().string();
    write("../command", "PATH='" + tools + "':$PATH\nunset NO_COLOR\n" + command + "\n");
    const int status =
        std::system(("cd '" + folder.string() + "' && bash ../command >../out 2>../err </dev/null").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

} // namespace navcheck::test
