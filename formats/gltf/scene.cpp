#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/exports/scene_node.hpp"
#include "formats/gltf/accessors.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/gltf/instances.hpp"
#include "formats/gltf/node_properties.hpp"
#include "formats/gltf/support.hpp"

#include <set>
#include <span>

namespace navcheck {
namespace {

/// Where the vertices of one mesh go in the scene, as a viewer shows them before any animation.
struct Pose {
    Affine world;
    /// For a skinned mesh, where each joint takes a vertex. The node's own transform then counts for nothing.
    std::span<const Affine> joints{};
    /// Of the morph targets; may be absent.
    JsonNode weights;

    [[nodiscard]] std::vector<Point> place(const JsonNode& primitive, Accessors& accessors) const;
    [[nodiscard]] bool mirrors() const { return (joints.empty() ? world : joints.front()).mirrors(); }
    /// False when primitives with the same positions may still lie in different places.
    [[nodiscard]] bool is_rigid() const { return joints.empty() && !weights; }
};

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

/// From a translation, a quaternion and a scale.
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

/// A node's own transform, without its parents'.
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

/// For each joint of a skin, its inverse bind matrix and then its place in the scene.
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

bool is_interleaved(const JsonNode& root, const JsonNode& position) {
    constexpr std::uint64_t three_floats = 12;
    const JsonNode view = root["accessors"].item(position)["bufferView"];
    return view && root["bufferViews"].item(view)["byteStride"].whole_or(three_floats) != three_floats;
}

/// A loader that reads every accessor at once fails on any that is packed.
std::string packing_of_file(const JsonNode& root) {
    const JsonNode required = root["extensionsRequired"];
    for (std::size_t index = 0; index < required.size(); ++index) {
        if (const std::string_view name = required.item(index).text(); name.ends_with("_compression")) {
            return "the file is compressed with " + in_quotes(name);
        }
    }
    const JsonNode accessors = root["accessors"];
    for (std::size_t index = 0; index < accessors.size(); ++index) {
        if (!accessors.item(index)["bufferView"]) {
            return fmt::format("accessor {} has no buffer view", index);
        }
    }
    return {};
}

std::string packing_of_positions(const JsonNode& root, const JsonNode& position, const std::string& of_file) {
    constexpr std::uint64_t floats = 5126;
    const JsonNode accessor = root["accessors"].item(position);
    return !of_file.empty()                                       ? of_file
           : accessor["sparse"]                                   ? "its positions are sparse"
           : accessor["componentType"].whole_or(floats) != floats ? "its positions are quantized"
                                                                  : "";
}

std::string node_name(std::size_t number, std::string_view own) {
    return fmt::format("node {}{}", number, own.empty() ? "" : " " + in_quotes(own));
}

class SceneReader {
public:
    SceneReader(const JsonNode& root, const ReaderInput& input, const GltfParts& parts)
        : root_(root), nodes_(root["nodes"]), objects_(input.objects), accessors_(root, input.source, parts.binary),
          packing_(packing_of_file(root)) {}

    LevelExport read() {
        const JsonNode materials = root_["materials"];
        for (std::size_t index = 0; index < materials.size(); ++index) {
            const std::string& name = level_.material_names.emplace_back(materials.item(index)["name"].text());
            if (const std::optional<std::int32_t> type =
                    materials.item(index)["extras"].integer_member("surfaceType")) {
                level_.stored_surfaces[name] = *type;
            }
        }
        // A skin needs the places of all its joints, so meshes wait until the walk is over.
        const std::vector<Visit> visits = walk(scene_roots());
        require_room_for(visits);
        for (const Visit& visit : visits) {
            add_instances(visit);
        }
        for (const auto& [what, count] : noted_) {
            level_.notes.push_back(say("{}: {}", what, count));
        }
        level_.vertex_origins.part = naming(std::move(vertex_stretches_), "vertex");
        level_.polygon_origins.part = naming(std::move(triangle_stretches_), "triangle");
        return std::move(level_);
    }

private:
    struct Visit {
        std::size_t node = 0;
        Affine parent{};
        ObjectChoice choice{};
        bool hidden = false;
        /// Its parent's number among the level's nodes, and then its own.
        std::uint32_t listed = SceneNode::none;
    };

    [[nodiscard]] std::vector<std::size_t> node_list(const JsonNode& list) const {
        std::vector<std::size_t> found;
        found.reserve(list.size());
        for (std::size_t index = 0; index < list.size(); ++index) {
            found.push_back(list.item(index).index_into(nodes_));
        }
        return found;
    }

    std::vector<std::size_t> scene_roots() {
        const JsonNode scenes = root_["scenes"];
        if (scenes.size() > 1) {
            noted_["other scenes left out"] = scenes.size() - 1;
        }
        if (scenes.size() != 0 || root_["scene"]) {
            return node_list((root_["scene"] ? scenes.item(root_["scene"]) : scenes.item(0))["nodes"]);
        }
        refuse(FailureKind::structure, "the file has no scene, so nothing in it has a place");
    }

    /// Places every node, and returns those whose meshes are to be read.
    std::vector<Visit> walk(const std::vector<std::size_t>& roots) {
        std::vector<Visit> waiting;
        std::vector<Visit> with_meshes;
        worlds_.resize(nodes_.size());
        std::set<std::size_t> joints;
        for (std::size_t skin = 0; skin < root_["skins"].size(); ++skin) {
            std::ranges::copy(node_list(root_["skins"].item(skin)["joints"]), std::inserter(joints, joints.end()));
        }
        const auto push = [&](const std::vector<std::size_t>& nodes, Visit inherited) {
            std::for_each(nodes.rbegin(), nodes.rend(), [&](std::size_t node) {
                inherited.node = node;
                waiting.push_back(inherited);
            });
        };
        for (push(roots, {.choice = objects_.unnamed()}); !waiting.empty();) {
            Visit visit = waiting.back();
            waiting.pop_back();
            const JsonNode node = nodes_.item(visit.node);
            if (worlds_[visit.node]) {
                node.fail(FailureKind::structure, "is reached twice: the nodes form a cycle, or it has two parents");
            }
            const Affine world = worlds_[visit.node].emplace(visit.parent.after(transform_of(node)));
            const JsonNode visible = node["extensions"]["KHR_node_visibility"]["visible"];
            visit.hidden = visit.hidden || (visible && !visible.flag());
            visit.choice = visit.choice | objects_.named(node["name"].text());
            level_.nodes.push_back({.name = node_name(visit.node, node["name"].text()),
                                    .parent = visit.listed,
                                    .pose = pose_of(node),
                                    .above = visit.parent,
                                    .own_name = std::string{node["name"].text()},
                                    .is_empty = !node["mesh"] && !node["camera"] && !joints.contains(visit.node) &&
                                                !node["extensions"]["KHR_lights_punctual"],
                                    .is_skipped = visit.choice.is_skipped,
                                    .properties = properties_of(node, root_),
                                    .as_link = link_of(node["extras"])});
            visit.listed = static_cast<std::uint32_t>(level_.nodes.size() - 1);
            if (node["mesh"]) {
                if ((objects_.named(root_["meshes"].item(node["mesh"])["name"].text()) | visit.choice).is_taken()) {
                    with_meshes.push_back(visit);
                } else {
                    ++noted_["meshes of other objects left out"];
                }
            }
            push(node_list(node["children"]), {0, world, visit.choice, visit.hidden, visit.listed});
        }
        return with_meshes;
    }

    std::span<const Affine> joints_of(const JsonNode& node) {
        if (!node["skin"]) {
            return {};
        }
        const auto [skin, is_new] = skins_.try_emplace(node["skin"].whole());
        if (is_new) {
            skin->second = joint_transforms(root_["skins"].item(node["skin"]), nodes_, worlds_, accessors_);
        }
        return skin->second;
    }

    void require_room_for(std::span<const Visit> visits) const {
        MeshSizes sizes{root_};
        SceneSize whole;
        for (const Visit& visit : visits) {
            const JsonNode node = nodes_.item(visit.node);
            whole.add(sizes.of_one_instance(node), std::max<std::uint64_t>(instance_count(root_, node), 1));
        }
    }

    void add_instances(const Visit& visit) {
        const JsonNode node = nodes_.item(visit.node);
        const JsonNode mesh = root_["meshes"].item(node["mesh"]);
        const std::string& name = level_.nodes[visit.listed].name;
        node_ = visit.listed;
        object_ = node["name"].text().empty() ? mesh["name"].text() : node["name"].text();
        const Affine world = worlds_[visit.node].value_or(Affine{});
        Pose pose{world, joints_of(node), node["weights"] ? node["weights"] : mesh["weights"]};
        if (visit.hidden) {
            ++noted_["hidden meshes read like the others"];
        }
        if (!pose.is_rigid()) {
            ++noted_["meshes posed by their skins or morph targets"];
        }
        const JsonNode instancing = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        const std::uint64_t instances = instance_count(root_, node);
        if (instances == 0) {
            add_mesh(node["mesh"], pose, name);
            return note_pose(!pose.is_rigid(), name + " has a skin or morph targets");
        }
        const auto column = [&](const char* key, std::size_t width) {
            return instancing[key] ? accessors_.read(instancing[key], width) : std::vector<double>{};
        };
        const std::vector<double> moves = column("TRANSLATION", 3);
        const std::vector<double> rotations = column("ROTATION", 4);
        const std::vector<double> scales = column("SCALE", 3);
        for (std::size_t index = 0; index < instances; ++index) {
            const auto row = [&](const std::vector<double>& values, const std::vector<double>& absent) {
                const std::size_t width = absent.size();
                return (index + 1) * width <= values.size() ? std::span{values}.subspan(index * width, width)
                                                            : std::span{absent};
            };
            pose.world =
                world.after(from_parts(row(moves, {0, 0, 0}), row(rotations, {0, 0, 0, 1}), row(scales, {1, 1, 1})));
            add_mesh(node["mesh"], pose, fmt::format("{}, instance {}", name, index));
            note_pose(true, name + " has instances");
        }
    }

    /// For the parts that were added since the last call.
    void note_pose(bool is_posed, const std::string& how) {
        for (std::vector<SourcePart>& parts = level_.layout.parts; posed_parts_ < parts.size(); ++posed_parts_) {
            parts[posed_parts_].moved_by = is_posed ? how : "";
        }
    }

    void add_mesh(const JsonNode& mesh_number, const Pose& pose, const std::string& name) {
        const JsonNode primitives = root_["meshes"].item(mesh_number)["primitives"];
        // Primitives often share their positions, which are then placed once.
        std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> placed;
        for (std::size_t number = 0; number < primitives.size(); ++number) {
            const JsonNode primitive = primitives.item(number);
            const JsonNode position = primitive["attributes"]["POSITION"];
            const std::uint64_t mode = primitive["mode"].whole_or(primitive_mode::triangles);
            if (mode > primitive_mode::fan) {
                primitive["mode"].fail(FailureKind::bad_value, "is not a primitive mode");
            }
            if (mode < primitive_mode::triangles || !position) {
                ++noted_["primitives of points, of lines or without positions left out"];
                continue;
            }
            const std::string part = fmt::format("{}, primitive {}", name, number);
            const bool is_packed = accessors_.unpack(primitive);
            if (!placed.contains(position.whole()) || !pose.is_rigid() || is_packed) {
                placed[position.whole()] = add_positions(pose.place(primitive, accessors_), part);
            }
            triangle_stretches_.push_back({level_.sizes.size(), part});
            level_.start_part(node_, object_, part, placed[position.whole()].first);
            level_.layout.parts.back().gltf = {.is_first = mesh_number.whole() == 0 && number == 0,
                                               .is_interleaved = !is_packed && is_interleaved(root_, position),
                                               .is_strip = mode != primitive_mode::triangles,
                                               .packing = packing_of_positions(root_, position, packing_)};
            add_triangles(primitive, is_packed ? primitive_mode::triangles : mode, placed[position.whole()],
                          pose.mirrors());
        }
    }

    /// Returns the first vertex and how many there are.
    std::pair<std::size_t, std::size_t> add_positions(std::span<const Point> points, const std::string& part) {
        const std::size_t first = level_.positions.size();
        vertex_stretches_.push_back({first, part});
        std::ranges::for_each(points, [&](const Point& at) { level_.add_position(at); });
        return {first, points.size()};
    }

    void add_triangles(const JsonNode& primitive, std::uint64_t mode, std::pair<std::size_t, std::size_t> vertices,
                       bool mirrored) {
        const bool indexed{primitive["indices"]};
        const std::vector<double> indices = indexed ? accessors_.read(primitive["indices"], 1) : std::vector<double>{};
        const std::size_t count = indexed ? indices.size() : vertices.second;
        if (mode == primitive_mode::triangles && count % 3 != 0) {
            primitive.fail(FailureKind::structure,
                           fmt::format("has {} corners, which is no whole number of triangles", count));
        }
        const auto material = primitive["material"]
                                  ? static_cast<std::int32_t>(primitive["material"].index_into(root_["materials"]))
                                  : no_material;
        const auto vertex = [&](std::size_t at) {
            const double index = indexed ? indices[at] : static_cast<double>(at);
            if (!(index >= 0 && index < static_cast<double>(vertices.second)) || std::floor(index) != index) {
                primitive.fail(FailureKind::bad_value,
                               fmt::format("names vertex {} at index {}, and has {}", index, at, vertices.second));
            }
            return static_cast<std::uint32_t>(vertices.first + static_cast<std::size_t>(index));
        };
        for (std::size_t at = 0; at + 2 < count; at += mode == primitive_mode::triangles ? 3 : 1) {
            std::array corners{vertex(mode == primitive_mode::fan ? 0 : at), vertex(at + 1), vertex(at + 2)};
            if (mirrored != (mode == primitive_mode::strip && at % 2 == 1)) {
                std::swap(corners[1], corners[2]);
            }
            // Strips are stitched together by triangles that repeat a vertex. They are not faces.
            if (mode == primitive_mode::strip &&
                (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])) {
                skip_stitch(at + 1);
                continue;
            }
            level_.indices.insert(level_.indices.end(), corners.begin(), corners.end());
            level_.end_polygon(3, material);
        }
    }

    void skip_stitch(std::size_t next_triangle) {
        ++noted_["triangles that only stitch strips left out"];
        Stretch resumed{level_.sizes.size(), triangle_stretches_.back().name, next_triangle};
        if (triangle_stretches_.back().first == resumed.first) {
            triangle_stretches_.pop_back();
        }
        triangle_stretches_.push_back(std::move(resumed));
    }

    JsonNode root_;
    JsonNode nodes_;
    ObjectFilter& objects_;
    Accessors accessors_;
    std::string packing_;
    /// For each node that is in the scene.
    std::vector<std::optional<Affine>> worlds_;
    std::map<std::uint64_t, std::vector<Affine>> skins_;
    LevelExport level_;
    std::vector<Stretch> vertex_stretches_;
    std::vector<Stretch> triangle_stretches_;
    std::map<std::string_view, std::size_t> noted_;
    std::size_t posed_parts_ = 0;
    /// Of the mesh that is being added.
    std::uint32_t node_ = 0;
    std::string_view object_;
};

} // namespace

LevelExport read_gltf_level(const ReaderInput& input) {
    const GltfParts parts = split_gltf(input.content);
    const nlohmann::json json = parse_json(parts.json, parts.json_offset);
    require_supported_gltf(json);
    return SceneReader{JsonNode{&json, ""}, input, parts}.read();
}

} // namespace navcheck
