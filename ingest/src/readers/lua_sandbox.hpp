#pragma once

#include <navcheck/result.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

struct lua_State;

namespace navcheck {

/// Runs one text chunk with no libraries, under caps that grow with its size and do not depend on the machine.
class LuaSandbox {
public:
    /// Refuses if the chunk fails. Otherwise its first result is on top of the stack.
    explicit LuaSandbox(std::string_view chunk);
    LuaSandbox(const LuaSandbox&) = delete;
    LuaSandbox& operator=(const LuaSandbox&) = delete;
    ~LuaSandbox() = default;

    [[nodiscard]] lua_State* state() const { return state_.get(); }

    struct Budget {
        std::uint64_t bytes = 0;
        std::uint64_t instructions = 0;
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
