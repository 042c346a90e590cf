#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // A fixed seed, unless the caller wants another.
    if (std::getenv("RC_PARAMS") == nullptr) {
        static std::string seed = "RC_PARAMS=seed=20260101 max_success=100";
        putenv(seed.data());
    }
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
