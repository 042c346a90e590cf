#include "formats/gltf/pose.hpp"

namespace navcheck {
namespace {

Affine from_matrix(std::span<const double> m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

std::vector<double> read_for_each_vertex(const JsonNode& accessor, std::size_t width, std::size_t vertices,
                                         Accessors& accessors) {
    std::vector<double> values = accessors.read(accessor, width);
    if (values.size() != width * vertices) {
        accessor.fail(FailureKind::structure,
                      fmt::format("has {} elements for {} vertices", values.size() / width, vertices));
    }
    return values;
}

void morph(std::span<double> positions, const JsonNode& targets, const JsonNode& weights, Accessors& accessors) {
    const std::vector<double> shares = weights.numbers_or(std::vector<double>(weights.size()));
    for (std::size_t target = 0; target < std::min(shares.size(), targets.size()); ++target) {
        if (const JsonNode moved = targets.item(target)["POSITION"]; moved && shares[target] != 0) {
            const std::vector<double> moves = read_for_each_vertex(moved, 3, positions.size() / 3, accessors);
            std::ranges::transform(positions, moves, positions.begin(),
                                   [&](double at, double move) { return at + shares[target] * move; });
        }
    }
}

void skin(std::span<Point> points, const JsonNode& attributes, std::span<const Affine> joints, Accessors& accessors) {
    constexpr std::size_t per_set = 4;
    std::vector<Point> sums(points.size());
    std::vector<double> totals(points.size());
    for (int set = 0; attributes[fmt::format("JOINTS_{}", set).c_str()]; ++set) {
        const JsonNode numbers = attributes[fmt::format("JOINTS_{}", set).c_str()];
        const std::vector<double> used = read_for_each_vertex(numbers, per_set, points.size(), accessors);
        const std::vector<double> shares =
            read_for_each_vertex(attributes[fmt::format("WEIGHTS_{}", set).c_str()], per_set, points.size(), accessors);
        for (std::size_t entry = 0; entry < used.size(); ++entry) {
            if (shares[entry] == 0) {
                continue;
            }
            if (!(used[entry] >= 0 && used[entry] < static_cast<double>(joints.size()))) {
                numbers.fail(FailureKind::bad_value, fmt::format("names joint {} of {}", used[entry], joints.size()));
            }
            const std::size_t vertex = entry / per_set;
            sums[vertex] = sums[vertex] + joints[static_cast<std::size_t>(used[entry])](points[vertex]) * shares[entry];
            totals[vertex] += shares[entry];
        }
    }
    // Weights should add up to 1, and rounded ones do not quite.
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        points[vertex] = totals[vertex] == 0 ? points[vertex] : sums[vertex] * (1 / totals[vertex]);
    }
}

} // namespace

Affine from_parts(std::span<const double> move, std::span<const double> rotation, std::span<const double> scale) {
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    // Dividing by the length forgives a quaternion that was rounded.
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const Affine turned{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                        {move[0], move[1], move[2]}};
    return turned.after(scaling({scale[0], scale[1], scale[2]}));
}

Affine transform_of(const JsonNode& node) {
    if (node["matrix"]) {
        return from_matrix(node["matrix"].numbers_or(std::vector<double>(16)));
    }
    return from_parts(node["translation"].numbers_or({0, 0, 0}), node["rotation"].numbers_or({0, 0, 0, 1}),
                      node["scale"].numbers_or({1, 1, 1}));
}

NodePose pose_of(const JsonNode& node) {
    if (node["matrix"]) {
        return pose_of(transform_of(node));
    }
    const std::vector<double> scale = node["scale"].numbers_or({1, 1, 1});
    Affine rotation = from_parts(node["translation"].numbers_or({0, 0, 0}), node["rotation"].numbers_or({0, 0, 0, 1}),
                                 std::array{1.0, 1.0, 1.0});
    const Point move = std::exchange(rotation.move, {});
    return {move, rotation, {scale[0], scale[1], scale[2]}};
}

std::vector<Point> Pose::place(const JsonNode& primitive, Accessors& accessors) const {
    const JsonNode attributes = primitive["attributes"];
    std::vector<double> values = accessors.read(attributes["POSITION"], 3);
    morph(values, primitive["targets"], weights, accessors);
    const bool is_skinned = !joints.empty() && attributes["JOINTS_0"];
    std::vector<Point> points(values.size() / 3);
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        const Point at{values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]};
        points[vertex] = is_skinned ? at : world(at);
    }
    if (is_skinned) {
        skin(points, attributes, joints, accessors);
    }
    return points;
}

std::vector<Affine> joint_transforms(const JsonNode& skin, const JsonNode& nodes,
                                     std::span<const std::optional<Affine>> worlds, Accessors& accessors) {
    constexpr std::size_t matrix_size = 16;
    const JsonNode joints = skin["joints"];
    const JsonNode binds = skin["inverseBindMatrices"];
    const std::vector<double> matrices = binds ? accessors.read(binds, matrix_size) : std::vector<double>{};
    if (binds && matrices.size() < matrix_size * joints.size()) {
        binds.fail(FailureKind::structure, "has fewer matrices than the skin has joints");
    }
    std::vector<Affine> transforms;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const std::optional<Affine>& world = worlds[joints.item(joint).index_into(nodes)];
        if (!world) {
            joints.item(joint).fail(FailureKind::structure, "is not in the scene, so the skinned mesh has no place");
        }
        transforms.push_back(binds ? world->after(from_matrix(std::span{matrices}.subspan(matrix_size * joint)))
                                   : *world);
    }
    return transforms;
}

} // namespace navcheck
