#pragma once

#include <cstddef>
#include <cstdint>

namespace navcheck {

/// Counts the steps of a search, so that it stops at the same place on any machine.
class WorkLimit {
public:
    WorkLimit(std::uint32_t steps_per_face, std::size_t faces)
        : left_(std::uint64_t{steps_per_face} * (faces + least_faces)) {}

    /// False once the limit is passed.
    bool spend(std::size_t steps = 1) {
        passed_ = passed_ || left_ < steps;
        left_ -= steps;
        return !passed_;
    }
    [[nodiscard]] bool is_passed() const { return passed_; }

private:
    static constexpr std::uint64_t least_faces = 20'000;
    std::uint64_t left_;
    bool passed_ = false;
};

} // namespace navcheck
