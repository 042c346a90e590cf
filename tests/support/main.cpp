#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // A fixed seed, unless the caller wants another.
    setenv("RC_PARAMS", "seed=20260101 max_success=100", 0);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
