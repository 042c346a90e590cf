#pragma once

#include <navcheck/geometry.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace navcheck {

/// A line of OBJ as exporters write nearly all of them: single blanks, plain numbers and no comment.
struct PlainObjLine {
    enum class Kind : std::uint8_t { other, vertex, face, shading };

    /// Of the line that the text starts with. It is `other` for all that needs the full reader, errors included.
    Kind read(std::string_view text);

    /// Without its line break.
    std::size_t length = 0;
    Point position;
    /// Vertex indices as they are written, from 1.
    std::array<std::uint32_t, 8> corners{};
    std::size_t corner_count = 0;
};

} // namespace navcheck
