#include "formats/unity/scene.hpp"
#include "base/text.hpp"
#include "formats/unity/rotation.hpp"
#include "formats/unity/unity.hpp"
#include "geometry/affine.hpp"
#include "navmesh/object_filter.hpp"
#include "navmesh/placement.hpp"

namespace navcheck::unity {
namespace {

/// A game object with its transform, once all that is above it has been applied.
struct Node {
    std::string path{};
    Affine matrix{};
    Rotation rotation{{1, 0, 0, 0}};
    std::size_t depth = 0;
    ObjectChoice choice{};
    bool is_active = true;
    bool is_removed = false;
    bool is_placed = true;
    std::size_t marker = 0;

    [[nodiscard]] Pose pose() const { return pose_of(rotation, matrix.move); }
    [[nodiscard]] Point scale() const { return {length(matrix.x), length(matrix.y), length(matrix.z)}; }
};

class SceneReader {
public:
    SceneReader(std::span<const Object> objects, ObjectFilter& filter)
        : objects_(objects), filter_(filter), node_numbers_(objects.size()), is_met_(objects.size()) {
        nodes_.reserve(static_cast<std::size_t>(std::ranges::count_if(objects, &Object::is_transform)) + 1);
    }

    Scene run() && {
        for (const ObjectId id : IdRange<ObjectId>{objects_.size()}) {
            if (object(id).is_transform()) {
                place_with_ancestors(id);
            }
        }
        for (const Object& one : objects_) {
            if (one.kind == ClassId::scene_settings) {
                add_own_bake(one);
            } else if (!one.is_transform() && one.kind != ClassId::game_object && !one.is_removed &&
                       one.integer("m_Enabled") != 0) {
                add_component(one);
            }
        }
        scene_.notes = filter_.require_all_found();
        return std::move(scene_);
    }

private:
    using NodeId = Id<struct NodeTag>;

    [[nodiscard]] const Object& object(ObjectId id) const { return objects_[id.index()]; }

    /// That of a transform or a game object. Null if it has not been read.
    [[nodiscard]] const Node* node_of(const Reference& reference) const {
        const NodeId number = reference.object ? node_numbers_[reference.object.index()] : NodeId{};
        return number ? &nodes_[number.index()] : nullptr;
    }

    void place_with_ancestors(ObjectId id) {
        std::vector<ObjectId> waiting;
        for (; id && object(id).is_transform() && !node_numbers_[id.index()];
             id = object(id).reference("m_Father").object) {
            if (is_met_[id.index()]) {
                refuse_at(object(id).offset, FailureKind::structure, "this object lies below itself in the hierarchy");
            }
            is_met_[id.index()] = true;
            waiting.push_back(id);
        }
        std::for_each(waiting.rbegin(), waiting.rend(), [&](ObjectId transform) { place(transform); });
    }

    void place(ObjectId id) {
        const Object& transform = object(id);
        const Reference& father = transform.reference("m_Father");
        const ObjectId owner = transform.reference("m_GameObject").object;
        const Object& game_object = owner && object(owner).kind == ClassId::game_object ? object(owner) : nameless_;
        const Node top{.choice = filter_.unnamed(), .is_placed = father.id == 0};
        const Node& above = node_of(father) != nullptr ? *node_of(father) : top;
        const auto [x, y, z, w] = transform.numbers("m_LocalRotation");
        const Rotation rotation = rotation_of(x, y, z, w);
        const Pose local = pose_of(rotation, transform.point("m_LocalPosition"));
        const std::string_view name = game_object.text("m_Name");
        Node node{.path = above.depth == 0 ? std::string{name} : fmt::format("{}/{}", above.path, name),
                  .matrix = above.matrix.after(
                      Affine{local.x, local.y, local.z, local.origin}.after(scaling(transform.point("m_LocalScale")))),
                  .rotation = above.rotation * rotation,
                  .depth = above.depth + 1,
                  .is_active = above.is_active && game_object.integer("m_IsActive") != 0,
                  .is_removed = above.is_removed || game_object.is_removed,
                  .marker = scene_.markers.size()};
        node.choice = filter_.is_idle() ? above.choice : above.choice | filter_.named(name, node.path);
        node.is_placed = above.is_placed && is_finite(node.matrix.move + node.scale()) && is_sound(node.pose());
        constexpr std::size_t most_path_bytes = std::size_t{128} << 20U;
        path_bytes_ += node.path.size();
        if (node.depth > deepest_object || path_bytes_ > most_path_bytes) {
            refuse_at(transform.offset, FailureKind::limit,
                      "the hierarchy is deeper than the limit of {}, or its paths come to more than 128 MiB",
                      deepest_object);
        }
        if (node.is_placed && !node.is_removed) {
            Marker& marker = scene_.markers.emplace_back(Marker{.name = std::string{name},
                                                                .at = node.matrix.move,
                                                                .has_other_job = true,
                                                                .path = node.path,
                                                                .offset = (owner ? object(owner) : transform).offset});
            if (const std::string_view tag = game_object.text("m_TagString"); !tag.empty() && tag != "Untagged") {
                marker.groups.emplace_back(tag);
            }
        }
        node_numbers_[id.index()] = NodeId{nodes_.size()};
        if (&game_object != &nameless_) {
            node_numbers_[owner.index()] = NodeId{nodes_.size()};
        }
        nodes_.push_back(std::move(node));
    }

    void add_own_bake(const Object& settings) {
        scene_.has_settings = true;
        const Reference& mesh = settings.reference(settings.has("m_NavMeshData") ? "m_NavMeshData" : "m_NavMesh");
        if (mesh.id != 0) {
            scene_.surfaces.push_back(
                {{"", settings.offset}, std::string{mesh.guid}, mesh.id, {}, filter_.unnamed().is_taken()});
        }
    }

    void add_component(const Object& one) {
        const bool is_surface = one.kind == ClassId::script && one.has("m_NavMeshData");
        const Node* const node = node_of(one.reference("m_GameObject"));
        if ((one.kind == ClassId::obstacle && one.integer("m_Carve") == 0) || one.integer("m_Activated") == 0 ||
            (node != nullptr && (!node->is_active || node->is_removed || (node->choice.is_skipped && !is_surface)))) {
            return;
        }
        Component component{node != nullptr ? node->path : "", one.offset, std::string{one.prefab},
                            static_cast<std::int32_t>(one.integer("m_AgentTypeID"))};
        if (node == nullptr || !node->is_placed) {
            scene_.unplaced.push_back(std::move(component));
        } else if (is_surface) {
            const Reference& mesh = one.reference("m_NavMeshData");
            scene_.surfaces.push_back({std::move(component), mesh.id != 0 ? std::string{mesh.guid} : "", mesh.id,
                                       node->pose(), node->choice.is_taken()});
        } else if (one.kind == ClassId::obstacle) {
            add_obstacle(std::move(component), one, *node);
        } else if (one.kind == ClassId::agent) {
            scene_.agents.push_back({std::move(component), node->matrix.move,
                                     one.numbers("m_BaseOffset")[0] * node->scale().y,
                                     static_cast<std::uint32_t>(one.integer("m_WalkableMask")), node->marker});
        } else {
            add_link(std::move(component), one, *node);
        }
    }

    void add_obstacle(Component component, const Object& one, const Node& node) {
        const Point extents = one.point("m_Extents");
        const Point scale = node.scale();
        const bool is_box = one.integer("m_Shape") != 0;
        const double radius = std::abs(extents.x) * std::max(scale.x, scale.z);
        const SceneObstacle obstacle{component,
                                     pose_of(node.rotation, node.matrix(one.point("m_Center"))),
                                     {is_box ? std::abs(extents.x) * scale.x : radius, std::abs(extents.y) * scale.y,
                                      is_box ? std::abs(extents.z) * scale.z : radius},
                                     is_box};
        constexpr double largest = 1e9;
        if (length(obstacle.half_size) + length(obstacle.pose.origin) < largest) {
            scene_.obstacles.push_back(obstacle);
        } else {
            scene_.unplaced.push_back(std::move(component));
        }
    }

    /// An OffMeshLink runs between two transforms. A NavMeshLink may too, and else has points that are never scaled.
    void add_link(Component component, const Object& one, const Node& node) {
        const bool is_script = one.kind == ClassId::script;
        const std::int64_t area = one.integer(is_script ? "m_Area" : "m_AreaIndex");
        if (area < 0 || area >= area_count) {
            refuse_at(one.offset, FailureKind::bad_value, "the link {} has area {}, and Unity's are 0 to {}",
                      in_quotes(node.path), area, area_count - 1);
        }
        SceneLink link{component,
                       {},
                       std::abs(one.numbers("m_Width")[0]),
                       one.integer(is_script ? "m_Bidirectional" : "m_BiDirectional") != 0,
                       static_cast<std::int32_t>(area)};
        link.agent_type = is_script ? link.agent_type : 0;
        for (std::size_t end = 0; end < 2; ++end) {
            const Reference& transform = one.reference(is_script ? std::array{"m_StartTransform", "m_EndTransform"}[end]
                                                                 : std::array{"m_Start", "m_End"}[end]);
            const Node* const there = node_of(transform);
            if (transform.id != 0 && (there == nullptr || !there->is_placed)) {
                return scene_.unplaced.push_back(std::move(component));
            }
            if (there != nullptr && !there->is_removed) {
                link.ends[end] = there->matrix.move;
            } else if (is_script) {
                link.ends[end] = to_world(node.pose(), one.point(end == 0 ? "m_StartPoint" : "m_EndPoint"));
            }
        }
        scene_.links.push_back(std::move(link));
    }

    std::span<const Object> objects_;
    ObjectFilter& filter_;
    const Object nameless_{ClassId::game_object};
    /// For each transform and game object.
    std::vector<NodeId> node_numbers_;
    std::vector<bool> is_met_;
    std::vector<Node> nodes_;
    std::size_t path_bytes_ = 0;
    Scene scene_;
};

} // namespace

Scene read_scene(const File& input, Project& project, const ImportOptions& options) {
    TextPool texts;
    const ExpandedObjects expanded = expand_prefabs(input, project, texts);
    ObjectFilter filter{options};
    const auto read = [&] { return input.placing([&] { return SceneReader{expanded.objects, filter}.run(); }); };
    Scene scene = read();
    if (filter.start_again()) {
        scene = read();
    }
    std::ranges::transform(expanded.unread, std::back_inserter(scene.unread),
                           [](const auto& entry) { return entry.second; });
    return scene;
}

} // namespace navcheck::unity
