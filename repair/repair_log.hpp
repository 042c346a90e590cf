#pragma once

#include "base/say.hpp"

#include <navcheck/repair.hpp>

#include <fmt/format.h>

namespace navcheck {

/// Writes changes and refusals into a result. Subjects are parts of the input.
class RepairLog {
public:
    RepairLog(const Document& input, std::size_t most_of_each, RepairResult& result)
        : input_(input), most_(most_of_each), result_(result) {}

    template <class... Args>
    void change(const char* action, const Subject& subject, Wording<Args...> format, const Args&... args) {
        if (++result_.change_counts[action] <= most_ || most_ == 0) {
            result_.changes.push_back(entry(action, subject, say(format, args...)));
        }
    }

    template <class... Args>
    void refuse(const char* cause, const Subject& subject, Wording<Args...> format, const Args&... args) {
        if (result_.refusals.size() < most_ || most_ == 0) {
            result_.refusals.push_back(entry(cause, subject, say(format, args...)));
        }
    }

    [[nodiscard]] bool has_refused() const { return !result_.refusals.empty(); }

private:
    [[nodiscard]] Change entry(const char* action, const Subject& subject, Message message) const;

    const Document& input_;
    std::size_t most_;
    RepairResult& result_;
};

} // namespace navcheck
