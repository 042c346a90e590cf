// Builds a scene as Godot does: an instance's own nodes come first, and then the properties that replace theirs.

#include "formats/godot/scene_tree.hpp"
#include "base/text.hpp"
#include "formats/godot/cells.hpp"

#include <algorithm>

namespace navcheck::godot {
namespace {

constexpr std::size_t most_nodes = 1'000'000;
constexpr std::size_t deepest_tree = 1000;
constexpr std::size_t deepest_instance = 64;
/// Instances multiply, so a few small files can ask for any amount of work without making a node.
constexpr std::size_t most_steps = 50'000'000;

/// What building a scene takes at the least.
struct Expense {
    std::size_t nodes = 0;
    std::size_t steps = 0;

    /// Refuses a sum that is past the limits.
    void add(const Expense& more) {
        nodes += more.nodes;
        steps += more.steps;
        if (steps > most_steps || nodes > most_nodes) {
            refuse(FailureKind::limit,
                   "with its instances, the scene is past the limit of {} nodes, or {} properties and letters of names",
                   most_nodes, most_steps);
        }
    }
};

/// Adds up a scene's instances without making them. Each file is gone through once.
class Estimator {
public:
    explicit Estimator(Library& library) : library_(library) {}

    /// Without the root, which is the node that instances it.
    Expense expense_of(const OpenFile& scene) {
        std::vector<std::pair<const OpenFile*, std::size_t>> open;
        // A scene that is inside itself, or too deep, is refused with its place when it is built.
        const auto begins = [&](const OpenFile* file) {
            const bool is_new = known_.try_emplace(file).second && open.size() <= deepest_instance;
            if (is_new) {
                open.emplace_back(file, 0);
            }
            return is_new;
        };
        for (begins(&scene); !open.empty();) {
            const auto [file, number] = open.back();
            if (number == file->file->nodes.size()) {
                open.pop_back();
                continue;
            }
            const SceneNode& node = file->file->nodes[number];
            const OpenFile* const inner = instanced_by(*file, node.instance);
            if (inner != nullptr && begins(inner)) {
                continue;
            }
            const bool is_new = number != 0 && (!node.type.empty() || node.instance);
            known_[file].add({is_new ? 1U : 0U, 1 + node.properties.size() + (number != 0 ? node.name.size() : 0)});
            if (inner != nullptr && std::ranges::none_of(open, [&](const auto& at) { return at.first == inner; })) {
                known_[file].add(known_[inner]);
            }
            ++open.back().second;
        }
        return known_[&scene];
    }

    /// Null if the value names no other file that can be read.
    const OpenFile* instanced_by(const OpenFile& holder, ValueId instance) {
        if (!instance) {
            return nullptr;
        }
        const Value& value = (*holder.file)[instance];
        return value.kind == Value::Kind::external && value.first < holder.file->externals.size()
                   ? library_.open(holder, holder.file->externals[value.first]).file
                   : nullptr;
    }

private:
    Library& library_;
    std::map<const OpenFile*, Expense> known_;
};

class Instantiator {
public:
    Instantiator(Library& library, CellReader& cells) : library_(library), cells_(cells), estimator_(library) {}

    SceneTree run() {
        tree_.nodes.reserve(1 + estimator_.expense_of(library_.input()).nodes);
        tree_.nodes.push_back({.name = library_.input().file->nodes.front().name});
        scenes_.push_back({&library_.input(), 0});
        while (!scenes_.empty()) {
            step();
        }
        // The scene of a tile may have tile maps of its own, which are added to the nodes as this goes.
        for (std::uint32_t node = 0; node < tree_.nodes.size(); ++node) {
            if (cells_.may_have_scenes(tree_.nodes[node])) {
                add_scene_tiles(node);
            }
        }
        return std::move(tree_);
    }

private:
    /// A scene that is being built.
    struct Frame {
        const OpenFile* scene;
        std::uint32_t root;
        /// For each of its nodes that has been begun, the node of the tree.
        std::vector<std::uint32_t> made{};
        /// The last of those still lacks its properties.
        bool is_unfinished = false;
    };

    /// A map may have a tree or a torch in every cell, and those are not worth a node each.
    bool may_matter(const HeldValue& scene) {
        const HeldResource found = library_.resolve(scene);
        if (!found.missing.empty()) {
            tree_.unseen.insert(found.missing);
        }
        if (found.holder == nullptr || (*scene.holder->file)[scene.value].kind != Value::Kind::external) {
            return bool{scene} && found.missing.empty();
        }
        const auto [known, is_new] = matters_.try_emplace(found.holder);
        if (is_new) {
            known->second = std::ranges::any_of(found.holder->file->nodes, [](const SceneNode& node) {
                return node.instance || node.type.starts_with("NavigationRegion") ||
                       node.type.starts_with("NavigationLink") || node.type.starts_with("TileMap") ||
                       node.type == "Marker2D";
            });
        }
        return known->second;
    }

    void add_scene_tiles(std::uint32_t map) {
        const std::size_t own_children = tree_.nodes[map].children.size();
        offset_ = tree_.nodes[map].offset;
        const std::span<const Cell> cells = cells_.cells_of(tree_.nodes[map]);
        Expense expected{tree_.nodes.size(), steps_};
        for (const Cell& cell : cells) {
            if (may_matter(cell.tile->scene)) {
                const OpenFile* const scene = estimator_.instanced_by(*cell.tile->scene.holder, cell.tile->scene.value);
                expected.add({.nodes = 2});
                expected.add(scene != nullptr ? estimator_.expense_of(*scene) : Expense{});
            }
        }
        for (const Cell& cell : cells) {
            if (!may_matter(cell.tile->scene)) {
                continue;
            }
            const std::uint32_t holder =
                child_of(map, tree_.names.emplace_back(fmt::format("cell ({}, {})", cell.at[0], cell.at[1])), true);
            tree_.nodes[holder].is_cell = true;
            tree_.nodes[holder].set_type("Node2D");
            tree_.nodes[holder].local = cell.local;
            const std::uint32_t root = child_of(holder, "scene", true);
            // It stands where the input would, so that what it makes has the tile map's line.
            scenes_.push_back({nullptr, root});
            begin_instance(*cell.tile->scene.holder, cell.tile->scene.value, root);
            if (scenes_.size() > 1) {
                tree_.nodes[root].name = scenes_.back().scene->file->nodes.front().name;
            }
            while (scenes_.size() > 1) {
                step();
            }
            scenes_.clear();
        }
        // Their regions are made right after those of the cells.
        std::vector<std::uint32_t>& children = tree_.nodes[map].children;
        std::ranges::rotate(children, children.begin() + static_cast<std::ptrdiff_t>(own_children));
    }

    void spend(std::size_t steps) { Expense{}.add({tree_.nodes.size(), steps_ += steps}); }

    /// A node inside an instance that could not be read is made when it is first named.
    std::uint32_t child_of(std::uint32_t parent, std::string_view name, bool is_new) {
        spend(1 + name.size());
        const auto number = static_cast<std::uint32_t>(tree_.nodes.size());
        const auto [entry, was_missing] = children_.try_emplace({parent, name}, number);
        if (!was_missing && !is_new) {
            return entry->second;
        }
        const std::uint32_t depth = tree_.nodes[parent].depth + 1;
        if (depth > deepest_tree) {
            refuse(FailureKind::limit, "nodes are nested deeper than the limit of {}", deepest_tree);
        }
        tree_.nodes[parent].children.push_back(number);
        tree_.nodes.push_back({.name = name, .parent = parent, .depth = depth, .offset = offset_});
        return number;
    }

    std::uint32_t place_of(const Frame& frame, const SceneNode& node) {
        if (frame.made.empty()) {
            return frame.root;
        }
        if (!node.parent && !node.parent_path) {
            refuse(FailureKind::structure, "{}node {} has no parent, and is not the scene's first",
                   frame.scene->name.empty() ? "" : frame.scene->name + ": ", in_quotes(node.name));
        }
        std::uint32_t parent = node.parent ? frame.made[*node.parent] : frame.root;
        for (std::string_view rest = node.parent_path.value_or(""); !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find('/'));
            spend(1);
            parent = name == "." || name.empty() ? parent : child_of(parent, name, false);
            rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        }
        return child_of(parent, node.name, !node.type.empty() || node.instance);
    }

    void begin_instance(const OpenFile& holder, ValueId instance, std::uint32_t root) {
        const Value& value = (*holder.file)[instance];
        if (value.kind == Value::Kind::internal) {
            tree_.unseen.insert("a scene that is embedded in another");
            return;
        }
        if (value.kind != Value::Kind::external || value.first >= holder.file->externals.size()) {
            holder.refuse_value(instance, FailureKind::structure,
                                "this instance names no resource that the file declares");
        }
        const ExternalResource& resource = holder.file->externals[value.first];
        const Library::Found& found = library_.open(holder, resource);
        spend(resource.path.size());
        if (found.file == nullptr || found.file->file->nodes.empty()) {
            tree_.unseen.insert(fmt::format("{}, since {}", shorten(resource.path),
                                            found.file == nullptr ? found.why_not : "it is no scene"));
            return;
        }
        if (std::ranges::find(scenes_, found.file, &Frame::scene) != scenes_.end()) {
            holder.refuse_value(instance, FailureKind::structure,
                                fmt::format("{} is an instance inside itself", shorten(resource.path)));
        }
        if (scenes_.size() > deepest_instance) {
            holder.refuse_value(instance, FailureKind::limit,
                                fmt::format("instances are nested deeper than the limit of {}", deepest_instance));
        }
        scenes_.push_back({found.file, root});
    }

    void step() {
        Frame& frame = scenes_.back();
        const std::vector<SceneNode>& nodes = frame.scene->file->nodes;
        if (std::exchange(frame.is_unfinished, false)) {
            const std::vector<Property>& properties = nodes[frame.made.size() - 1].properties;
            spend(1 + properties.size());
            std::ranges::for_each(properties, [&](const Property& property) {
                tree_.nodes[frame.made.back()].set(*frame.scene, property);
            });
        }
        if (frame.made.size() == nodes.size()) {
            return scenes_.pop_back();
        }
        const SceneNode& node = nodes[frame.made.size()];
        offset_ = scenes_.size() == 1 ? node.offset : offset_;
        const std::uint32_t made = frame.made.emplace_back(place_of(frame, node));
        frame.is_unfinished = true;
        tree_.nodes[made].offset = offset_;
        for (const std::string_view group : node.groups) {
            // Each is kept as a string of its own.
            spend(sizeof(std::string) + group.size());
            tree_.nodes[made].groups.push_back(group);
        }
        tree_.placeholders += node.is_placeholder ? 1U : 0U;
        if (node.instance) {
            begin_instance(*frame.scene, node.instance, made);
        } else if (!node.type.empty()) {
            tree_.nodes[made].set_type(node.type);
        }
    }

    Library& library_;
    CellReader& cells_;
    Estimator estimator_;
    SceneTree tree_;
    std::map<const OpenFile*, bool> matters_;
    std::vector<Frame> scenes_;
    std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> children_;
    std::uint64_t offset_ = 0;
    std::size_t steps_ = 0;
};

} // namespace

std::string SceneTree::path_of(std::uint32_t node) const {
    constexpr std::size_t longest = 1000;
    std::string path{nodes[node].name.substr(0, longest)};
    for (node = nodes[node].parent; node != 0; node = nodes[node].parent) {
        if (path.size() + nodes[node].name.size() > longest) {
            return ".../" + path;
        }
        path.insert(0, std::string{nodes[node].name} + "/");
    }
    return path;
}

SceneTree instantiate(Library& library, CellReader& cells) {
    return Instantiator{library, cells}.run();
}

} // namespace navcheck::godot
