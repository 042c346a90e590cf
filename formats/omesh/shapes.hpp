#pragma once

#include "formats/omesh/solid.hpp"

#include <optional>
#include <string_view>

namespace navcheck {

enum class ParameterKind : std::uint8_t {
    extent,
    extent_or_zero,
    /// Clamped between `least` and `most`.
    count,
    count_pair,
    zero_or_one,
    sweep,
    file,
    /// A key with no value.
    mark,
};

struct Parameter {
    std::string_view key;
    ParameterKind kind = ParameterKind::extent;
    /// Nothing when it is required.
    std::optional<double> absent{};
    int least = 1;
    int most = 512;
};

struct ShapeValues {
    /// The extents that follow the shape's name.
    std::vector<double> size;
    std::map<std::string_view, std::array<double, 2>> keyed;
    std::span<const Region2D> regions;

    double operator[](std::string_view key) const { return keyed.at(key)[0]; }
    [[nodiscard]] int count(std::string_view key, std::size_t which = 0) const {
        return static_cast<int>(keyed.at(key)[which]);
    }
};

struct Shape {
    std::string_view name;
    std::size_t sizes = 0;
    std::vector<Parameter> parameters;
    /// A refusal has no place; the caller gives it the line.
    void (*build)(const ShapeValues&, Surface&);
};

std::span<const Shape> omesh_shapes();

} // namespace navcheck
