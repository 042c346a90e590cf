#include "tools/navcheck/wildcards.hpp"
#include "base/glob.hpp"
#include "base/platform.hpp"

#include <algorithm>

namespace navcheck::tool {
namespace {

/// Brackets are common in names on Windows, and no wildcard.
std::string as_glob(const std::string& part) {
    std::string glob;
    for (const char c : folded_name(part)) {
        glob += c == '[' ? "[[]" : std::string(1, c);
    }
    return glob;
}

/// Each of `folders` is empty, or ends in a slash.
std::vector<std::string> matches_in(const std::vector<std::string>& folders, const std::string& part) {
    std::vector<std::string> found;
    for (const std::string& folder : folders) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry{path_from_text(folder.empty() ? "." : folder), error};
             !error && entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
            if (const std::string name = path_text(entry->path().filename());
                name_matches(as_glob(part), folded_name(name))) {
                found.push_back(folder + name);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

std::vector<std::string> paths_matching(const std::string& pattern) {
    std::vector<std::string> paths{""};
    for (std::size_t start = 0; start < pattern.size();) {
        const std::size_t end = std::min(pattern.find('/', start), pattern.size());
        std::string rest = pattern.substr(start, end - start);
        if (rest.find_first_of("*?") != std::string::npos) {
            paths = matches_in(paths, rest);
            rest.clear();
        }
        std::ranges::for_each(paths, [&](std::string& path) { path += rest + pattern.substr(end, 1); });
        start = end + 1;
    }
    std::erase_if(paths, [](const std::string& path) { return change_time(path_from_text(path)) == 0; });
    return paths;
}

} // namespace

std::vector<std::string> with_wildcards_expanded(const std::vector<std::string>& paths) {
    std::vector<std::string> expanded;
    for (const std::string& path : paths) {
        const std::string pattern = path_text(path_from_text(path));
        const std::vector<std::string> found =
            pattern.find_first_of("*?") == std::string::npos ? std::vector<std::string>{} : paths_matching(pattern);
        expanded.insert(expanded.end(), found.begin(), found.end());
        if (found.empty()) {
            expanded.push_back(path);
        }
    }
    return expanded;
}

} // namespace navcheck::tool
