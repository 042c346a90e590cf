#include "formats/lua/lua_sandbox.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <lauxlib.h>
#include <lua.h>

#include <charconv>
#include <cstdlib>

namespace navcheck {
namespace {

constexpr int hook_interval = 997;
constexpr int most_varargs = 255;
/// Comparing strings takes one instruction however long they are, so they are kept short.
constexpr std::size_t largest_string = 4096 + 64;

constexpr const char* out_of_time = "ran past its limit of time; write the mesh out as plain numbers";

void* allocate(void* data, void* block, std::size_t old_size, std::size_t new_size) {
    auto& budget = *static_cast<LuaSandbox::Budget*>(data);
    if (new_size == 0) {
        std::free(block);
        return nullptr;
    }
    // For a new block, `old_size` is the kind of object.
    const std::size_t growth = block == nullptr ? new_size : new_size - std::min(old_size, new_size);
    if (budget.enforced && block == nullptr && old_size == LUA_TSTRING && new_size > largest_string) {
        budget.passed = "made a string longer than the limit of 4096 bytes";
        return nullptr;
    }
    if (budget.enforced && growth > budget.bytes) {
        budget.passed = "allocated more than its limit of memory";
        return nullptr;
    }
    budget.bytes -= std::min<std::uint64_t>(growth, budget.bytes);
    void* const moved = std::realloc(block, new_size);
    if (moved == nullptr && !budget.enforced) {
        // Outside a protected call, Lua would abort.
        throw std::bad_alloc{};
    }
    return moved;
}

LuaSandbox::Budget& budget_of(lua_State* lua) {
    void* data = nullptr;
    lua_getallocf(lua, &data);
    return *static_cast<LuaSandbox::Budget*>(data);
}

void stop(lua_State* lua, const char* why) {
    budget_of(lua).passed = why;
    luaL_error(lua, "stopped");
}

void stop_if_late(lua_State* lua) {
    if (thread_seconds() > budget_of(lua).deadline) {
        stop(lua, out_of_time);
    }
}

void count_instructions(lua_State* lua, lua_Debug* frame) {
    // Passing on `...` takes one instruction however long it is.
    if (lua_getlocal(lua, frame, -most_varargs - 1) != nullptr) {
        stop(lua, "passed more than the limit of 255 arguments");
    }
    LuaSandbox::Budget& budget = budget_of(lua);
    if (budget.instructions < hook_interval) {
        stop(lua, "ran past its limit of instructions; does it loop for ever?");
    }
    budget.instructions -= hook_interval;
    stop_if_late(lua);
}

/// Hands the compiler its text in pieces, since no hook runs while it works.
const char* next_piece(lua_State* lua, void* data, std::size_t* size) {
    stop_if_late(lua);
    auto& code = *static_cast<std::string_view*>(data);
    const std::string_view piece = code.substr(0, 4096);
    code.remove_prefix(piece.size());
    *size = piece.size();
    return piece.data();
}

int refuse_global(lua_State* lua) {
    return luaL_error(lua, "'%s' is not defined; a mesh can use no libraries or globals",
                      lua_isstring(lua, 2) != 0 ? lua_tostring(lua, 2) : "?");
}

/// Lua counts LF, CR, CRLF and LFCR as one line break each.
std::uint64_t offset_of_line(std::string_view text, std::size_t line) {
    std::size_t at = 0;
    for (std::size_t end = text.find_first_of("\r\n"); line > 1 && end != std::string_view::npos; --line) {
        at = end + (text.substr(end).starts_with("\r\n") || text.substr(end).starts_with("\n\r") ? 2 : 1);
        end = text.find_first_of("\r\n", at);
    }
    return std::min(text.find_first_not_of(" \t", at), text.size());
}

[[noreturn]] void refuse_lua_error(lua_State* lua, int status, const char* passed, std::string_view chunk) {
    std::string_view message = lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "";
    std::optional<std::uint64_t> offset;
    if (std::size_t line = 0; message.starts_with("mesh:")) {
        std::from_chars(message.data() + 5, message.data() + message.size(), line);
        offset = offset_of_line(chunk, line);
        message = trim(message.substr(message.find(':', 5) + 1));
    }
    if (passed != nullptr) {
        refuse_at(offset, FailureKind::limit, "the Lua chunk {}", passed);
    }
    if (status == LUA_ERRMEM) {
        throw std::bad_alloc{};
    }
    refuse_at(offset, status == LUA_ERRSYNTAX ? FailureKind::syntax : FailureKind::bad_value, "Lua: {}",
              printable(message.substr(0, 200)));
}

} // namespace

void LuaSandbox::Closer::operator()(lua_State* state) const {
    lua_close(state);
}

LuaSandbox::LuaSandbox(std::string_view chunk)
    : budget_{(std::uint64_t{128} << 20U) + 64 * std::uint64_t{chunk.size()},
              50'000'000 + 4 * std::uint64_t{chunk.size()},
              thread_seconds() + 3 + static_cast<double>(chunk.size()) / 4e6, true},
      state_(lua_newstate(allocate, &budget_)) {
    lua_State* const lua = state();
    if (lua == nullptr) {
        throw std::bad_alloc{};
    }
    budget_.enforced = false;
    // The cap is on all that is ever allocated, so collecting would only cost time.
    lua_gc(lua, LUA_GCSTOP);
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, hook_interval);

    std::string_view code = chunk.substr(chunk.starts_with(utf8_bom) ? utf8_bom.size() : 0);
    code.remove_prefix(code.starts_with("#!") ? std::min(code.find_first_of("\r\n"), code.size()) : 0);
    budget_.enforced = true;
    int status = lua_load(lua, next_piece, &code, "=mesh", "t");
    status = status == LUA_OK ? lua_pcall(lua, 0, 1, 0) : status;
    budget_.enforced = false;
    if (status != LUA_OK) {
        refuse_lua_error(lua, status, budget_.passed, chunk);
    }
    // The chunk may have returned _ENV, and an error outside a protected call would abort.
    lua_pushglobaltable(lua);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void LuaSandbox::require_time_left() const {
    if (thread_seconds() > budget_.deadline) {
        refuse(FailureKind::limit, "the Lua chunk {}", out_of_time);
    }
}

} // namespace navcheck
