#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

namespace navcheck::test {

/// The XML files of the folder NAVCHECK_TEST_LEVELS, or else of the examples. There must be some.
inline std::vector<std::filesystem::path> level_files() {
    const char* const folder = std::getenv("NAVCHECK_TEST_LEVELS");
    std::vector<std::filesystem::path> paths;
    for (const auto& entry :
         std::filesystem::directory_iterator{folder != nullptr ? folder : NAVCHECK_ROOT "/examples"}) {
        if (entry.path().extension() == ".xml") {
            paths.push_back(entry.path());
        }
    }
    EXPECT_GT(paths.size(), 0);
    return paths;
}

} // namespace navcheck::test
