#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace navcheck {

/// Tells a listener what a long run is doing, and how far it is. One that has no listener costs nothing.
class Progress {
public:
    /// `doing` is a few words such as "repairing", and lasts as long as the program. `share` is how much of that is
    /// done, from 0 to 1, if it can be told. Any of a run's threads may call it, and two may at once.
    using Listener = std::function<void(std::string_view doing, std::optional<double> share)>;

    Progress() = default;
    explicit Progress(Listener listener) : listener_(std::make_shared<const Listener>(std::move(listener))) {}

    /// Says that something else has begun, and gives the progress of that.
    Progress
    begin(std::string_view doing) const { // NOLINT(modernize-use-nodiscard): some work cannot say how far it is
        if (listener_) {
            (*listener_)(doing, std::nullopt);
        }
        return {listener_, doing, 0, 1};
    }
    /// Says that a step has begun, which lies between two shares of the whole, and gives the progress of that.
    [[nodiscard]] Progress part(double from, double to) const {
        reach(from);
        return {listener_, doing_, of_whole(from), of_whole(to)};
    }
    void reach(double share) const {
        if (listener_) {
            (*listener_)(doing_, of_whole(share));
        }
    }
    /// For each round of a loop. It tells of a few hundred at most.
    void count(std::size_t done, std::size_t all) const {
        if (listener_ && all != 0 && (done == all || done % (all / 128 + 1) == 0)) {
            reach(static_cast<double>(done) / static_cast<double>(all));
        }
    }

private:
    Progress(std::shared_ptr<const Listener> listener, std::string_view doing, double from, double to)
        : listener_(std::move(listener)), doing_(doing), from_(from), to_(to) {}

    [[nodiscard]] double of_whole(double share) const { return from_ + (to_ - from_) * share; }

    std::shared_ptr<const Listener> listener_;
    std::string_view doing_;
    double from_ = 0;
    double to_ = 1;
};

} // namespace navcheck
