// For a build that has no rapidcheck: each property is an ordinary test that runs a few seeds.
#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>

namespace navcheck::test {

struct Discarded {};
inline unsigned property_seed = 0;

template <class Property>
void run_property(Property property) {
    for (unsigned seed = 1; seed <= 5; ++seed) {
        SCOPED_TRACE(seed);
        property_seed = seed;
        try {
            property();
        } catch (const Discarded&) {
        }
    }
}

} // namespace navcheck::test

#define RC_GTEST_PROP(suite, name, arguments)                                                                          \
    static void suite##name();                                                                                         \
    TEST(suite, name) {                                                                                                \
        run_property(suite##name);                                                                                     \
    }                                                                                                                  \
    static void suite##name()
#define RC_GTEST_FIXTURE_PROP(fixture, name, arguments)                                                                \
    struct fixture##Property : fixture {                                                                               \
        void property();                                                                                               \
    };                                                                                                                 \
    TEST_F(fixture##Property, name) {                                                                                  \
        run_property([this] { property(); });                                                                          \
    }                                                                                                                  \
    void fixture##Property::property()
#define RC_ASSERT(...) ((__VA_ARGS__) ? void() : throw std::logic_error{#__VA_ARGS__})
#define RC_PRE(...) ((__VA_ARGS__) ? void() : throw Discarded{})
#define RC_LOG() std::ostringstream()
#define NAVCHECK_WITHOUT_RAPIDCHECK
