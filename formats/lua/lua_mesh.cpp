#include "formats/lua/lua_mesh.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/lua/lua_sandbox.hpp"

#include <lua.h>

#include <algorithm>
#include <cmath>

namespace navcheck {
namespace {

using Spellings = std::initializer_list<const char*>;

/// Reads the table that a chunk returned. No value has a metatable, so nothing here runs Lua code.
class LuaMeshReader {
public:
    explicit LuaMeshReader(const LuaSandbox& sandbox) : sandbox_(sandbox), lua_(sandbox.state()) {}

    LevelExport read() {
        if (!lua_istable(lua_, -1)) {
            refuse(FailureKind::structure,
                   "the chunk returns no table; it should end with return {{ vertices = ..., triangles = ... }}");
        }
        const lua_Integer vertices = push_list({"vertices", "vertex", "vertexData", "vertexArray"});
        const int list = lua_gettop(lua_);
        for (lua_Integer index = 1; index <= vertices; ++index) {
            count_step();
            lua_rawgeti(lua_, list, index);
            level_.add_position(read_position());
            lua_settop(lua_, list);
        }
        lua_pop(lua_, 1);
        read_triangles(push_list({"triangles", "indices", "index", "indexData", "indexArray", "elements"}));
        level_.vertex_origins.part = [](std::size_t index) { return fmt::format("vertex {}", index); };
        level_.polygon_origins.part = [](std::size_t index) { return fmt::format("triangle {}", index); };
        return std::move(level_);
    }

private:
    [[nodiscard]] lua_Integer length() const { return static_cast<lua_Integer>(lua_rawlen(lua_, -1)); }

    void count_step() {
        if (++steps_ % 256 == 0) {
            sandbox_.require_time_left();
        }
    }

    /// Pushes the one field with any of these names, and returns its length.
    lua_Integer push_list(Spellings names) {
        std::vector<std::string> found;
        for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
            count_step();
            const std::string_view key = lua_type(lua_, -2) == LUA_TSTRING ? lua_tostring(lua_, -2) : "";
            if (lua_istable(lua_, -1) &&
                std::ranges::any_of(names, [&](const char* name) { return equal_ignoring_case(key, name); })) {
                found.emplace_back(key);
            }
        }
        std::ranges::sort(found);
        if (found.size() > 1) {
            refuse(FailureKind::structure, "the table has both {} and {}; keep one", found[0], found[1]);
        }
        if (found.empty() || lua_getfield(lua_, -1, found[0].c_str()) != LUA_TTABLE) {
            refuse(FailureKind::structure, "the table has no list named {}", *names.begin());
        }
        lua_Integer numbered = 0;
        for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
            count_step();
            // A size beside the entries is harmless; any other key would be lost.
            numbered += lua_type(lua_, -2) == LUA_TSTRING && !lua_istable(lua_, -1) ? 0 : 1;
        }
        if (numbered != length()) {
            refuse(FailureKind::structure, "{} is not a plain list: it has a gap, a named entry or an entry at [0]",
                   found[0]);
        }
        return numbered;
    }

    /// Pushes the first of these fields that the table on top has, or else nothing.
    bool push_field(Spellings names) {
        return std::ranges::any_of(names, [&](const char* name) {
            const bool exists = lua_getfield(lua_, -1, name) != LUA_TNIL;
            lua_pop(lua_, exists ? 0 : 1);
            return exists;
        });
    }

    double pop_coordinate() {
        if (lua_type(lua_, -1) != LUA_TNUMBER || !std::isfinite(lua_tonumber(lua_, -1))) {
            refuse(FailureKind::bad_value, "the position of vertex {} holds something that is not a finite number",
                   level_.positions.size());
        }
        const double value = lua_tonumber(lua_, -1);
        lua_pop(lua_, 1);
        return value;
    }

    Point read_position() {
        const std::size_t vertex = level_.positions.size();
        if (lua_istable(lua_, -1)) {
            push_field({"position", "Position", "POSITION"});
        }
        if (!lua_istable(lua_, -1)) {
            refuse(FailureKind::structure, "vertex {} has no position: it must be a table", vertex);
        }
        std::array<std::optional<double>, 3> named;
        const std::array<std::array<const char*, 2>, 3> axes{{{"x", "X"}, {"y", "Y"}, {"z", "Z"}}};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            named[axis] = push_field({axes[axis][0], axes[axis][1]}) ? std::optional{pop_coordinate()} : std::nullopt;
        }
        const lua_Integer listed = length();
        const auto named_count = std::ranges::count_if(named, [](const auto& value) { return value.has_value(); });
        if (listed == 0 && named[0] && named[1]) {
            return {*named[0], *named[1], named[2].value_or(0)};
        }
        if (listed == 0) {
            refuse(FailureKind::structure, "vertex {} has no position with an x and a y", vertex);
        }
        if (named_count != 0 || listed < 2 || listed > 3) {
            refuse(FailureKind::bad_value,
                   "the position of vertex {} has {} numbers, and needs two or three of one style; are there decimal "
                   "commas?",
                   vertex, listed + named_count);
        }
        const auto entry = [&](lua_Integer index) {
            lua_rawgeti(lua_, -1, index);
            return pop_coordinate();
        };
        return {entry(1), entry(2), listed == 3 ? entry(3) : 0};
    }

    void read_index(lua_Integer entry) {
        count_step();
        int is_whole = 0;
        const bool is_number = lua_rawgeti(lua_, -1, entry) == LUA_TNUMBER;
        const lua_Integer index = is_number ? lua_tointegerx(lua_, -1, &is_whole) : 0;
        if (is_whole == 0) {
            refuse(FailureKind::bad_value, "triangle {} has an index that is not a whole number", level_.sizes.size());
        }
        if (index < 0 || index >= std::ssize(level_.positions)) {
            refuse(FailureKind::bad_value, "triangle {} names vertex {}, but there are {}, counted from 0",
                   level_.sizes.size(), index, level_.positions.size());
        }
        level_.indices.push_back(static_cast<std::uint32_t>(index));
        lua_pop(lua_, 1);
    }

    void read_triangles(lua_Integer entries) {
        const bool in_threes = lua_rawgeti(lua_, -1, 1) == LUA_TTABLE;
        lua_pop(lua_, 1);
        for (lua_Integer entry = 1; entry <= entries; entry += in_threes ? 1 : 3) {
            lua_Integer count = std::min<lua_Integer>(entries - entry + 1, 3);
            if (in_threes) {
                count = lua_rawgeti(lua_, -1, entry) == LUA_TTABLE ? length() : 1;
            }
            if (count != 3) {
                refuse(FailureKind::structure, "triangle {} has {}, and needs three", level_.sizes.size(),
                       count_text(static_cast<std::size_t>(count), "index", "indices"));
            }
            for (lua_Integer corner = 0; corner < 3; ++corner) {
                read_index((in_threes ? 1 : entry) + corner);
            }
            lua_pop(lua_, in_threes ? 1 : 0);
            level_.end_polygon(3, no_material);
        }
    }

    const LuaSandbox& sandbox_;
    lua_State* lua_;
    std::size_t steps_ = 0;
    LevelExport level_;
};

LevelExport read_lua_mesh(const ReaderInput& input) {
    const LuaSandbox sandbox{input.content};
    return LuaMeshReader{sandbox}.read();
}

} // namespace

LevelExport read_lua_level(const ReaderInput& input) {
    return read_lua_mesh(input);
}

} // namespace navcheck
