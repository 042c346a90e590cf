#include "tools/navcheck/progress_line.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <fmt/format.h>

namespace navcheck::tool {

ProgressLine::ProgressLine(std::span<const Input> inputs, const Invocation& invocation)
    : inputs_(inputs), listener_(invocation.listener),
      is_wanted_(listener_ || (is_terminal(stderr) && !invocation.settings.quiet)),
      states_(is_wanted_ ? inputs.size() : 0) {}

Progress ProgressLine::of(std::size_t input) {
    if (!is_wanted_) {
        return {};
    }
    return Progress{[this, input](std::string_view doing, std::optional<double> share) {
        {
            const std::scoped_lock lock{mutex_};
            states_[input] = {doing, share};
        }
        // Where there are no other threads, nobody else can show it.
        if (std::this_thread::get_id() == showing_thread_ &&
            (!share || std::chrono::steady_clock::now() - shown_ > std::chrono::milliseconds{100})) {
            show(input);
        }
    }};
}

void ProgressLine::show(std::size_t input) {
    shown_ = std::chrono::steady_clock::now();
    const auto seconds = (shown_ - start_) / std::chrono::seconds{1};
    if (!is_wanted_ || (seconds < 1 && !listener_)) {
        return;
    }
    std::unique_lock lock{mutex_};
    const State state = states_[input];
    lock.unlock();
    if (listener_) {
        listener_({inputs_[input].name(), input, inputs_.size(), state.doing, state.share});
        return;
    }
    std::string line = inputs_.size() > 1 ? fmt::format("[{}/{}] ", input, inputs_.size()) : "";
    line +=
        fmt::format("{}s {}{}: {}", seconds, state.doing,
                    state.share ? fmt::format(" {:.0f}%", 100 * *state.share) : "", printable(inputs_[input].name()));
    // A line that wraps cannot be rewritten.
    if (constexpr std::size_t widest = 79; line.size() > widest) {
        line.resize(character_start(line, widest));
    }
    write_bytes(stderr, fmt::format("\r{:<{}}", line, width_));
    width_ = std::max(width_, line.size());
}

void ProgressLine::clear() {
    if (width_ != 0) {
        static_cast<void>(std::fprintf(stderr, "\r%*s\r", static_cast<int>(std::exchange(width_, 0)), ""));
    }
}

} // namespace navcheck::tool
