#include "ingest/src/affine.hpp"
#include "ingest/src/gltf/accessors.hpp"
#include "ingest/src/gltf/container.hpp"
#include "ingest/src/level.hpp"
#include "navmesh/src/text.hpp"

namespace navcheck {
namespace {

void require_supported(const JsonNode& root) {
    if (const std::string_view version = root["asset"]["version"].text(); !version.starts_with("2.")) {
        refuse(version.empty() ? FailureKind::structure : FailureKind::unsupported,
               "this is not glTF 2.0: asset.version is {}", version.empty() ? "missing" : in_quotes(version));
    }
    constexpr std::array<std::string_view, 6> understood{"KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                                         "KHR_materials_",        "KHR_texture_",
                                                         "EXT_texture_",          "KHR_lights_"};
    const JsonNode required = root["extensionsRequired"];
    for (std::size_t index = 0; index < required.size(); ++index) {
        const std::string_view name = required.item(index).text();
        if (std::ranges::none_of(understood, [&](std::string_view start) { return name.starts_with(start); })) {
            refuse(FailureKind::unsupported,
                   "the file requires the extension {}, which is not supported; export it without", shorten(name));
        }
    }
}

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
        const std::vector<double> m = node["matrix"].numbers_or(std::vector<double>(16));
        return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    return from_parts(node["translation"].numbers_or({0, 0, 0}), node["rotation"].numbers_or({0, 0, 0, 1}),
                      node["scale"].numbers_or({1, 1, 1}));
}

/// The vertices, or the triangles, from `first` on belong to one primitive of one node.
struct Stretch {
    std::size_t first = 0;
    std::string name;
    /// The number of the first within its primitive.
    std::size_t number = 0;
};

std::function<std::string(std::size_t)> naming(std::vector<Stretch> stretches, std::string_view kind) {
    return [stretches = std::move(stretches), kind](std::size_t index) {
        const Stretch& found = *std::prev(std::ranges::upper_bound(stretches, index, {}, &Stretch::first));
        return fmt::format("{}, {} {}", found.name, kind, index - found.first + found.number);
    };
}

class SceneReader {
public:
    SceneReader(const JsonNode& root, const ReaderInput& input, const GltfParts& parts)
        : root_(root), nodes_(root["nodes"]), objects_(input.objects), accessors_(root, input.source, parts.binary) {}

    Level read() {
        const JsonNode materials = root_["materials"];
        for (std::size_t index = 0; index < materials.size(); ++index) {
            level_.material_names.emplace_back(materials.item(index)["name"].text());
        }
        walk(scene_roots());
        for (const auto& [what, count] : left_out_) {
            level_.notes.push_back(fmt::format("{}: {}", what, count));
        }
        level_.vertex_origins.part = naming(std::move(vertex_stretches_), "vertex");
        level_.polygon_origins.part = naming(std::move(triangle_stretches_), "triangle");
        return std::move(level_);
    }

private:
    struct Visit {
        std::size_t node = 0;
        Affine parent;
        bool chosen = false;
    };

    [[nodiscard]] std::vector<std::size_t> node_list(const JsonNode& list) const {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < list.size(); ++index) {
            found.push_back(list.item(index).index_into(nodes_));
        }
        return found;
    }

    std::vector<std::size_t> scene_roots() {
        const JsonNode scenes = root_["scenes"];
        if (scenes.size() > 1) {
            left_out_["other scenes left out"] = scenes.size() - 1;
        }
        if (scenes.size() != 0 || root_["scene"]) {
            return node_list((root_["scene"] ? scenes.item(root_["scene"]) : scenes.item(0))["nodes"]);
        }
        refuse(FailureKind::structure, "the file has no scene, so nothing in it has a place");
    }

    void walk(const std::vector<std::size_t>& roots) {
        std::vector<Visit> waiting;
        std::vector<bool> seen(nodes_.size());
        const auto push = [&](const std::vector<std::size_t>& nodes, const Affine& parent, bool chosen) {
            std::for_each(nodes.rbegin(), nodes.rend(), [&](std::size_t node) {
                waiting.push_back({node, parent, chosen});
            });
        };
        for (push(roots, {}, objects_.takes_all()); !waiting.empty();) {
            const Visit visit = waiting.back();
            waiting.pop_back();
            const JsonNode node = nodes_.item(visit.node);
            if (seen[visit.node]) {
                node.fail(FailureKind::structure, "is reached twice: the nodes form a cycle, or it has two parents");
            }
            seen[visit.node] = true;
            const Affine world = visit.parent.after(transform_of(node));
            const std::string_view name = node["name"].text();
            const bool chosen = objects_.matches(name) || visit.chosen;
            if (node["mesh"]) {
                const JsonNode mesh = root_["meshes"].item(node["mesh"]);
                if (objects_.matches(mesh["name"].text()) || chosen) {
                    add_instances(node, mesh, world,
                                  fmt::format("node {}{}", visit.node, name.empty() ? "" : " " + in_quotes(name)));
                } else {
                    ++left_out_["meshes of other objects left out"];
                }
            }
            push(node_list(node["children"]), world, chosen);
        }
    }

    void add_instances(const JsonNode& node, const JsonNode& mesh, const Affine& world, const std::string& name) {
        if (node["skin"] || node["weights"] || mesh["weights"]) {
            ++left_out_["meshes taken without their skins or morph targets"];
        }
        const JsonNode instancing = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        if (!instancing) {
            return add_mesh(mesh, world, name);
        }
        const auto column = [&](const char* key, std::size_t width) {
            return instancing[key] ? accessors_.read(instancing[key], width) : std::vector<double>{};
        };
        const std::vector<double> moves = column("TRANSLATION", 3);
        const std::vector<double> rotations = column("ROTATION", 4);
        const std::vector<double> scales = column("SCALE", 3);
        for (std::size_t index = 0; index < std::max({moves.size() / 3, rotations.size() / 4, scales.size() / 3});
             ++index) {
            const auto row = [&](const std::vector<double>& values, const std::vector<double>& absent) {
                const std::size_t width = absent.size();
                return (index + 1) * width <= values.size() ? std::span{values}.subspan(index * width, width)
                                                            : std::span{absent};
            };
            add_mesh(
                mesh,
                world.after(from_parts(row(moves, {0, 0, 0}), row(rotations, {0, 0, 0, 1}), row(scales, {1, 1, 1}))),
                fmt::format("{}, instance {}", name, index));
        }
    }

    void count_placement() {
        constexpr std::size_t most_placements = 2'000'000;
        if (++placements_ > most_placements) {
            refuse(FailureKind::limit, "the scene places more than the limit of {} meshes and primitives",
                   most_placements);
        }
    }

    void add_mesh(const JsonNode& mesh, const Affine& world, const std::string& name) {
        count_placement();
        const JsonNode primitives = mesh["primitives"];
        // Primitives often share their positions, which are then placed once.
        std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> placed;
        for (std::size_t number = 0; number < primitives.size(); ++number) {
            count_placement();
            const JsonNode primitive = primitives.item(number);
            const JsonNode position = primitive["attributes"]["POSITION"];
            const std::uint64_t mode = primitive["mode"].whole_or(triangles);
            if (mode > fan) {
                primitive["mode"].fail(FailureKind::bad_value, "is not a primitive mode");
            }
            if (mode < triangles || !position) {
                ++left_out_["primitives of points, of lines or without positions left out"];
                continue;
            }
            const std::string part = fmt::format("{}, primitive {}", name, number);
            if (!placed.contains(position.whole())) {
                placed[position.whole()] = add_positions(position, world, part);
            }
            triangle_stretches_.push_back({level_.sizes.size(), part});
            add_triangles(primitive, mode, placed[position.whole()], world.mirrors());
        }
    }

    /// Returns the first vertex and how many there are.
    std::pair<std::size_t, std::size_t> add_positions(const JsonNode& accessor, const Affine& world,
                                                      const std::string& part) {
        const std::vector<double> values = accessors_.read(accessor, 3);
        const std::size_t first = level_.positions.size();
        vertex_stretches_.push_back({first, part});
        for (std::size_t at = 0; at < values.size(); at += 3) {
            level_.add_position(world({values[at], values[at + 1], values[at + 2]}));
        }
        return {first, values.size() / 3};
    }

    void add_triangles(const JsonNode& primitive, std::uint64_t mode, std::pair<std::size_t, std::size_t> vertices,
                       bool mirrored) {
        const bool indexed{primitive["indices"]};
        const std::vector<double> indices = indexed ? accessors_.read(primitive["indices"], 1) : std::vector<double>{};
        const std::size_t count = indexed ? indices.size() : vertices.second;
        if (mode == triangles && count % 3 != 0) {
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
        for (std::size_t at = 0; at + 2 < count; at += mode == triangles ? 3 : 1) {
            std::array corners{vertex(mode == fan ? 0 : at), vertex(at + 1), vertex(at + 2)};
            if (mirrored != (mode == strip && at % 2 == 1)) {
                std::swap(corners[1], corners[2]);
            }
            // Strips are stitched together by triangles that repeat a vertex. They are not faces.
            if (mode == strip && (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])) {
                skip_stitch(at + 1);
                continue;
            }
            level_.indices.insert(level_.indices.end(), corners.begin(), corners.end());
            level_.end_polygon(3, material);
        }
    }

    void skip_stitch(std::size_t next_triangle) {
        require_within_limit(++left_out_["triangles that only stitch strips left out"], "faces");
        Stretch resumed{level_.sizes.size(), triangle_stretches_.back().name, next_triangle};
        (triangle_stretches_.back().first == resumed.first ? triangle_stretches_.back()
                                                           : triangle_stretches_.emplace_back()) = std::move(resumed);
    }

    static constexpr std::uint64_t triangles = 4;
    static constexpr std::uint64_t strip = 5;
    static constexpr std::uint64_t fan = 6;

    JsonNode root_;
    JsonNode nodes_;
    ObjectFilter& objects_;
    Accessors accessors_;
    Level level_;
    std::vector<Stretch> vertex_stretches_;
    std::vector<Stretch> triangle_stretches_;
    std::map<std::string_view, std::size_t> left_out_;
    std::size_t placements_ = 0;
};

} // namespace

Level read_gltf(const ReaderInput& input) {
    const GltfParts parts = split_gltf(input.content);
    const nlohmann::json json = parse_json(parts.json, parts.json_offset);
    const JsonNode root{&json, ""};
    require_supported(root);
    return SceneReader{root, input, parts}.read();
}

} // namespace navcheck
