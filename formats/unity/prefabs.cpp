// An instance is a copy of its prefab's objects, whose own instances have been made first. So all the files are read,
// and the whole is counted, before anything is copied. Each prefab is then expanded once, however often it is used.

#include "formats/unity/prefabs.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace navcheck::unity {
namespace {

/// The ids that Unity gives to the root of any model.
constexpr FileId model_transform = -8'679'921'383'154'817'045;
constexpr FileId model_game_object = 919'132'149'155'446'097;

struct Prefab {
    /// Empty for the input.
    std::string_view name{};
    OwnObjects own{};
    /// For the lines of its overrides.
    std::optional<Source> text{};
    /// If it has not been read.
    std::optional<UnreadPrefab> unread{};
    /// Nothing until all that it uses has been counted.
    std::optional<std::size_t> size{};
    ExpandedObjects expanded{};
    /// What other files call the objects of `expanded`.
    std::unordered_map<FileId, ObjectId> ids{};

    [[nodiscard]] ObjectId find(FileId id) const {
        const auto found = ids.find(id);
        return found != ids.end() ? found->second : ObjectId{};
    }
};

/// All that is known of a prefab that has not been read: the root, which the instance's overrides place.
Prefab root_for(const Instance& instance, const UnreadPrefab& unread, TextPool& texts) {
    const auto sets = [&](FileId target, std::string_view name) {
        return std::ranges::any_of(instance.overrides, [&](const Override& change) {
            return change.target == target && change.property->name == name;
        });
    };
    // The root is the one whose whole place is always listed. Others have only what was changed.
    std::map<FileId, std::size_t> placings;
    std::optional<FileId> named;
    for (const Override& change : instance.overrides) {
        const std::string_view name = change.property->name;
        placings[change.target] += name == "m_LocalPosition" || name == "m_LocalRotation" ? 1U : 0U;
        named = !named && name == "m_Name" ? change.target : named;
    }
    const auto most = std::ranges::max_element(placings, {}, [](const auto& entry) {
        return std::pair{entry.first == model_transform, entry.second};
    });
    const FileId transform = most != placings.end() && most->second != 0 ? most->first : model_transform;
    // In older models an id is the class times 100,000, and a count that an object shares with its transform.
    const bool is_old = transform >= 400'000 && transform < 500'000;
    const FileId game_object = transform == model_transform || sets(model_game_object, "m_Name") ? model_game_object
                               : is_old                                                          ? transform - 300'000
                                                                                                 : named.value_or(0);
    Prefab root{.expanded = {{{ClassId::game_object}, {ClassId::transform}}, {}},
                .ids = {{game_object, ObjectId{0}}, {transform, ObjectId{1}}}};
    root.expanded.objects[0].value(*property_named("m_Name")) =
        texts.keep(path_text(path_from_text(unread.name).stem()));
    root.expanded.objects[1].value(*property_named("m_GameObject")) = Reference{1, {}, ObjectId{0}};
    return root;
}

/// Makes the objects of one file, once those of the prefabs that it uses are made.
class Expander {
public:
    using Prefabs = std::map<std::string_view, Prefab>;

    Expander(Prefab& file, const Prefabs& prefabs, TextPool& texts) : file_(file), prefabs_(prefabs), texts_(texts) {}

    void run() {
        OwnObjects& own = file_.own;
        objects_ = std::move(own.objects);
        objects_.reserve(file_.size.value_or(0));
        const std::size_t own_count = objects_.size();
        for (std::size_t index = 0; index < own_count; ++index) {
            file_.ids[own.ids[index]] = ObjectId{index};
            objects_[index].prefab = file_.name;
        }
        std::ranges::for_each(own.instances, [&](const Instance& instance) { add_copy(instance); });
        for (const Stub& stub : own.stubs) {
            if (const auto copy = copies_.find(stub.instance); copy != copies_.end()) {
                file_.ids[stub.id] = copy->second.find(stub.original);
            }
        }
        for (Object& object : std::span{objects_}.first(own_count)) {
            std::ranges::for_each(object.values, [&](auto& entry) { resolve(entry.second); });
        }
        std::ranges::for_each(own.instances, [&](const Instance& instance) { change_copy(instance); });
        own = {};
    }

private:
    struct Copy {
        const Prefab* source;
        std::size_t first;

        [[nodiscard]] ObjectId find(FileId id) const {
            const ObjectId found = source->find(id);
            return found ? ObjectId{first + found.index()} : found;
        }
    };

    void resolve(Value& value) const {
        if (Reference* const reference = std::get_if<Reference>(&value);
            reference != nullptr && reference->guid.empty() && reference->id != 0) {
            reference->object = file_.find(reference->id);
        }
    }

    void note_unread(std::string_view guid, const UnreadPrefab& unread, const Instance& instance) {
        UnreadPrefab& own =
            file_.expanded.unread.try_emplace(guid, UnreadPrefab{unread.name, unread.why, instance.offset})
                .first->second;
        own.instances += std::max<std::size_t>(unread.instances, 1);
    }

    void add_copy(const Instance& instance) {
        const Prefab* source = &prefabs_.at(instance.guid);
        if (source->unread) {
            note_unread(instance.guid, *source->unread, instance);
            source = &roots_.emplace_back(root_for(instance, *source->unread, texts_));
        }
        for (const auto& [guid, unread] : source->expanded.unread) {
            note_unread(guid, unread, instance);
        }
        const Copy copy{source, objects_.size()};
        copies_.emplace(instance.id, copy);
        for (const Object& original : source->expanded.objects) {
            Object& object = objects_.emplace_back(original);
            object.offset = instance.offset;
            for (auto& [property, value] : object.values) {
                if (Reference* const reference = std::get_if<Reference>(&value);
                    reference != nullptr && reference->object) {
                    reference->object = ObjectId{copy.first + reference->object.index()};
                }
            }
        }
        // An outer file reaches these by an id that is made of the two. Nothing is outside the input.
        if (!file_.name.empty()) {
            for (const auto& [id, object] : source->ids) {
                file_.ids.emplace((instance.id ^ id) & INT64_MAX, copy.find(id));
            }
        }
    }

    void change_copy(const Instance& instance) {
        const Copy& copy = copies_.at(instance.id);
        const Property& father = *property_named("m_Father");
        for (Object& object : std::span{objects_}.subspan(copy.first, copy.source->expanded.objects.size())) {
            if (object.is_transform() && object.reference(father.name).id == 0) {
                resolve(object.value(father) = Reference{instance.parent});
            }
        }
        for (const Override& change : instance.overrides) {
            if (const ObjectId target = copy.find(change.target)) {
                change.apply_to(objects_[target.index()]);
                resolve(objects_[target.index()].value(*change.property));
            }
        }
        for (const FileId removed : instance.removed) {
            if (const ObjectId target = copy.find(removed)) {
                objects_[target.index()].is_removed = true;
            }
        }
    }

    Prefab& file_;
    const Prefabs& prefabs_;
    TextPool& texts_;
    std::vector<Object>& objects_ = file_.expanded.objects;
    /// By the ids of their instances.
    std::unordered_map<FileId, Copy> copies_;
    std::deque<Prefab> roots_;
};

class PrefabLibrary {
public:
    PrefabLibrary(Project& project, TextPool& texts) : project_(project), texts_(texts) {}

    ExpandedObjects expand(const File& input) {
        Prefab scene{.own = read_objects(input, texts_), .text = input.text_source()};
        for (Prefab* const file : input.placing([&] { return inner_first(scene); })) {
            naming(file->name, [&] {
                finding_lines(file->text.value_or(Source::from_string({})), [&] {
                    Expander{*file, prefabs_, texts_}.run();
                });
            });
        }
        return std::move(scene.expanded);
    }

private:
    template <class Work>
    static void naming(std::string_view name, Work work) {
        try {
            work();
        } catch (const Refusal& refusal) {
            if (name.empty()) {
                throw;
            }
            refuse_naming(name, refusal.failure);
        }
    }

    Prefab read(std::string_view guid) {
        const Project::Found found = project_.find(guid);
        const std::string name = found.name.empty() ? std::string{guid} : path_text(found.name);
        if (!found.name.empty() && to_lower(path_text(found.name.extension())) != ".prefab") {
            return {.unread = UnreadPrefab{name}};
        }
        const std::string head = found.source ? head_of(*found.source) : "";
        const std::string why =
            !found.source ? found.why_not
            : is_serialised(head)
                ? "it is binary; set Asset Serialization to Force Text in the project's Editor settings"
            : head.starts_with("version https://git-lfs") ? "it is a Git LFS pointer; run `git lfs pull`"
                                                          : "";
        if (!found.source || !why.empty()) {
            return {.unread = UnreadPrefab{name, why}};
        }
        Prefab prefab{texts_.keep(name)};
        naming(name, [&] {
            const File file{*found.source};
            prefab.own = read_objects(file, texts_);
            prefab.text = file.text_source();
        });
        return prefab;
    }

    /// Reads and counts all the files that the input uses. Each comes before those that use it, and the input last.
    std::vector<Prefab*> inner_first(Prefab& input) {
        std::vector<Prefab*> order;
        std::size_t total = input.own.objects.size();
        struct Open {
            Prefab* file;
            std::size_t next = 0;
            std::size_t size = file->own.objects.size();
        };
        for (std::vector<Open> open{{&input}}; !open.empty();) {
            Open& top = open.back();
            if (top.next == top.file->own.instances.size()) {
                top.file->size = top.size;
                order.push_back(top.file);
                open.pop_back();
                continue;
            }
            const std::uint64_t offset = input.own.instances[open.front().next].offset;
            const std::string_view guid = top.file->own.instances[top.next].guid;
            const auto [known, is_new] = prefabs_.try_emplace(guid);
            Prefab& prefab = is_new ? (known->second = read(guid)) : known->second;
            if (prefab.unread || prefab.size) {
                // Each stub and each prefab that went unread is a step for every copy too.
                const std::size_t size = std::max<std::size_t>(prefab.size.value_or(2), 1) + prefab.own.stubs.size();
                top.size += size;
                total += size;
                ++top.next;
            } else if (!is_new) {
                refuse_at(offset, FailureKind::structure, "the prefab {} holds an instance of itself",
                          in_quotes(prefab.name));
            } else if (open.size() > deepest_prefab) {
                refuse_at(offset, FailureKind::limit, "prefabs are nested deeper than the limit of {}", deepest_prefab);
            } else {
                total += prefab.own.objects.size();
                open.push_back({&prefab});
            }
            if (total > most_objects) {
                refuse_at(offset, FailureKind::limit,
                          "with its prefab instances, the scene has more than the limit of {} objects and components",
                          most_objects);
            }
        }
        return order;
    }

    Project& project_;
    TextPool& texts_;
    Expander::Prefabs prefabs_;
};

} // namespace

ExpandedObjects expand_prefabs(const File& input, Project& project, TextPool& texts) {
    return PrefabLibrary{project, texts}.expand(input);
}

} // namespace navcheck::unity
