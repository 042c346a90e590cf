#pragma once

#include <navcheck/result.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

struct lua_State;

namespace navcheck {

/// Runs one text chunk with no libraries, under caps that grow with its size. Those on memory and instructions do not
/// depend on the machine. One instruction can be made to take any time, so behind them stands a cap on that.
class LuaSandbox {
public:
    /// Refuses if the chunk fails. Otherwise its first result is on top of the stack.
    explicit LuaSandbox(std::string_view chunk);
    LuaSandbox(const LuaSandbox&) = delete;
    LuaSandbox& operator=(const LuaSandbox&) = delete;
    ~LuaSandbox() = default;

    [[nodiscard]] lua_State* state() const { return state_.get(); }

    /// Refuses once the time is up. The chunk may have made its tables slow to read, too.
    void require_time_left() const;

    struct Budget {
        std::uint64_t bytes = 0;
        std::uint64_t instructions = 0;
        /// In the seconds of `thread_seconds`.
        double deadline = 0;
        bool enforced = false;
        const char* passed = nullptr;
    };

private:
    struct Closer {
        void operator()(lua_State* state) const;
    };

    Budget budget_;
    std::unique_ptr<lua_State, Closer> state_;
};

} // namespace navcheck
