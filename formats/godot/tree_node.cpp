#include "formats/godot/scene_tree.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::godot {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

Vector vector_of(std::span<const double> numbers) {
    return to_vector({numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : 0});
}

void compose_2d(TreeNode& node) {
    const float slant = node.rotation + node.skew;
    node.local.x = {std::cos(node.rotation) * node.scale[0], std::sin(node.rotation) * node.scale[0], node.local.x.z};
    node.local.y = {-std::sin(slant) * node.scale[1], std::cos(slant) * node.scale[1], node.local.y.z};
    node.local.z = {0, 0, node.local.z.z};
}

std::array<Vector*, 3> columns_of(Transform& transform) {
    return {&transform.x, &transform.y, &transform.z};
}

/// The standard libraries round std::hypot differently, and std::sqrt alike.
float length_of(const Vector& column) {
    return std::sqrt(column.x * column.x + column.y * column.y + column.z * column.z);
}

void scale_columns(Transform& transform, const Vector& lengths) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vector& column = *columns_of(transform)[axis];
        const float before = length_of(column);
        column =
            before == 0 ? Vector{} : Vector{column.x / before, column.y / before, column.z / before} * lengths[axis];
    }
}

/// Godot turns about y, then x, then z.
void set_rotation(Transform& transform, const Vector& angles) {
    const auto about = [&](std::size_t axis) {
        Transform turn;
        const std::size_t a = (axis + 1) % 3;
        const std::size_t b = (axis + 2) % 3;
        Vector& first = *columns_of(turn)[a];
        Vector& second = *columns_of(turn)[b];
        first[a] = second[b] = std::cos(angles[axis]);
        first[b] = std::sin(angles[axis]);
        second[a] = -std::sin(angles[axis]);
        return turn;
    };
    const Vector lengths{length_of(transform.x), length_of(transform.y), length_of(transform.z)};
    const Transform turned = about(1).after(about(0)).after(about(2));
    transform = {turned.x, turned.y, turned.z, transform.move};
    scale_columns(transform, lengths);
}

/// Godot lists the basis of a 3D transform by rows, and that of a 2D one by columns.
void set_matrix(TreeNode& node, std::span<const double> numbers) {
    if (numbers.size() == 12) {
        const auto column = [&](std::size_t k) { return to_vector({numbers[k], numbers[k + 3], numbers[k + 6]}); };
        node.local = {column(0), column(1), column(2), vector_of(numbers.subspan(9))};
    } else {
        node.local = {
            vector_of(numbers.first(2)), vector_of(numbers.subspan(2, 2)), {0, 0, 1}, vector_of(numbers.subspan(4))};
    }
}

/// Returns the dimensions that the value has, or 0 if it is of no shape that the property takes.
unsigned set_place(TreeNode& node, std::string_view name, std::span<const double> numbers) {
    const std::size_t size = numbers.size();
    const float unit = name == "rotation_degrees" ? std::numbers::pi_v<float> / 180 : 1;
    if (name == "transform" && (size == 12 || size == 6)) {
        set_matrix(node, numbers);
        return size == 12 ? 3 : 2;
    }
    if (is_one_of(name, {"position", "translation"}) && (size == 2 || size == 3)) {
        node.local.move = vector_of(numbers);
        return static_cast<unsigned>(size);
    }
    if (name.starts_with("offset") && size == 1) {
        node.local.move[name == "offset_top" ? 1 : 0] = to_float(numbers[0]);
        return 2;
    }
    if (name.starts_with("rotation") && size == 3) {
        set_rotation(node.local, to_vector(as_point(vector_of(numbers)) * unit));
        return 3;
    }
    if (name == "scale" && size == 3) {
        scale_columns(node.local, vector_of(numbers));
        return 3;
    }
    if (name == "scale" && size == 2) {
        node.scale = {to_float(numbers[0]), to_float(numbers[1])};
    } else if (name == "skew" && size == 1) {
        node.skew = to_float(numbers[0]);
    } else if (name.starts_with("rotation") && size == 1) {
        node.rotation = to_float(numbers[0]) * unit;
    } else {
        return 0;
    }
    compose_2d(node);
    return 2;
}

/// Godot refuses a negative one.
void set_cost(Costs& costs, std::string_view name, std::span<const double> numbers) {
    if (!numbers.empty() && numbers[0] >= 0) {
        (name == "enter_cost" ? costs.enter : costs.travel) = to_float(numbers[0]);
    }
}

} // namespace

void TreeNode::set_type(std::string_view named) {
    type = named;
    if (named.starts_with("NavigationAgent") ||
        is_one_of(named, {"Node", "AnimationPlayer", "AnimationTree", "AudioStreamPlayer", "CanvasLayer", "HTTPRequest",
                          "MultiplayerSpawner", "MultiplayerSynchronizer", "ParallaxBackground", "ResourcePreloader",
                          "SubViewport", "Timer", "Tween", "Viewport", "Window", "WorldEnvironment"})) {
        dimensions = 0;
    } else if (named.ends_with("3D") || is_one_of(named, {"Spatial", "Navigation", "NavigationMeshInstance", "GridMap",
                                                          "MeshInstance", "StaticBody"})) {
        dimensions = 3;
    } else if (named.ends_with("2D") ||
               is_one_of(named, {"NavigationPolygonInstance", "TileMap", "TileMapLayer", "YSort", "Control"})) {
        dimensions = 2;
    }
}

HeldValue TreeNode::cell_property(std::string_view key) const {
    const auto found = std::find_if(cell_properties.rbegin(), cell_properties.rend(),
                                    [&](const auto& property) { return property.first == key; });
    return found != cell_properties.rend() ? found->second : HeldValue{};
}

void TreeNode::set(const OpenFile& holder, const Property& property) {
    const std::string_view key = property.name;
    const std::span<const double> numbers = holder.file->numbers(property.value);
    const bool is_on = !numbers.empty() && numbers[0] != 0;

    if (is_cell_property(key)) {
        cell_properties.emplace_back(key, HeldValue{&holder, property.value});
    } else if (key == "navigation_layers") {
        layers = !numbers.empty() && numbers[0] >= 0 && numbers[0] <= UINT32_MAX
                     ? static_cast<std::uint32_t>(numbers[0])
                     : layers;
    } else if (key.starts_with("nav")) {
        mesh = {&holder, property.value};
    } else if (key == "script") {
        has_script = (*holder.file)[property.value].kind != Value::Kind::other;
    } else if (key == "enabled") {
        is_enabled = is_on;
    } else if (key == "use_edge_connections") {
        uses_margin = is_on;
    } else if (key == "bidirectional") {
        is_two_way = is_on;
    } else if (key.ends_with("_cost")) {
        set_cost(costs, key, numbers);
    } else if (key == "own_world_3d") {
        owns_world = is_on;
    } else if (key == "world_3d") {
        names_world = (*holder.file)[property.value].kind != Value::Kind::other;
    } else if (key == "top_level") {
        is_top_level = is_on;
    } else if (key.starts_with("start_") || key.starts_with("end_")) {
        link_ends[key.starts_with("end_") ? 1 : 0] = numbers.size() < 2 ? Vector{} : vector_of(numbers);
    } else if (dimensions != 0U) {
        // A script may have a variable of any key, but not on a node that has the property itself.
        const unsigned found = set_place(*this, key, numbers);
        if (dimensions && found != dimensions && !key.starts_with("offset") &&
            is_one_of(key, {"transform", "position"})) {
            holder.refuse_value(
                property.value, FailureKind::bad_value,
                fmt::format("this {} has {} numbers, and is none of a {}D node", key, numbers.size(), *dimensions));
        }
        dimensions = dimensions || found == 0 ? dimensions : found;
    }
}

} // namespace navcheck::godot
