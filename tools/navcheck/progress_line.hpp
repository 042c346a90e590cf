#pragma once

#include "tools/navcheck/inputs.hpp"

#include <navcheck/progress.hpp>

#include <chrono>
#include <mutex>
#include <thread>

namespace navcheck::tool {

/// One line on standard error that is rewritten in place, once the run has taken a second.
class ProgressLine {
public:
    /// Only a terminal gets it, and only without --quiet. The invocation's listener takes the terminal's place.
    ProgressLine(std::span<const Input> inputs, const Invocation& invocation);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    [[nodiscard]] bool is_wanted() const { return is_wanted_; }
    /// For the work on one input, on any thread. It must not outlast the line.
    Progress of(std::size_t input);

    void show(std::size_t input);
    void clear();

private:
    struct State {
        std::string_view doing = "reading";
        std::optional<double> share;
    };

    std::span<const Input> inputs_;
    ProgressListener listener_;
    bool is_wanted_;
    std::mutex mutex_;
    std::vector<State> states_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point shown_;
    std::thread::id showing_thread_ = std::this_thread::get_id();
    std::size_t width_ = 0;
};

} // namespace navcheck::tool
