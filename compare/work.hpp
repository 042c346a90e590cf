#pragma once

#include "base/refusal.hpp"
#include "base/work_limit.hpp"

#include <functional>

namespace navcheck::compare {

/// Half a comparison would be a wrong verdict, so passing the limit ends it. Two threads each spend their own, which
/// therefore share no line of the cache.
class alignas(64) Work {
public:
    Work(std::uint32_t steps_per_face, std::size_t faces)
        : limit_(steps_per_face, faces), steps_per_face_(steps_per_face) {}

    void spend() {
        if (!limit_.spend()) {
            refuse(FailureKind::limit,
                   "the comparison passed its limit of work (--max-work {}), as it can where thousands of long faces "
                   "cross, or --tolerance spans many faces; raise it",
                   steps_per_face_);
        }
    }

    /// For a Carver.
    std::function<void()> spender() {
        return [this] { spend(); };
    }

private:
    WorkLimit limit_;
    std::uint32_t steps_per_face_;
};

} // namespace navcheck::compare
