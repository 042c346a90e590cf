#include "formats/unity/objects.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <unordered_set>

namespace navcheck::unity {
namespace {

constexpr std::string_view axis_names = "xyzw";

std::span<const Property> properties() {
    constexpr std::int64_t no = 0;
    constexpr std::int64_t yes = 1;
    static constexpr auto table = std::to_array<Property>({
        {"m_GameObject", Reference{}},
        {"m_LocalPosition", Numbers{}},
        {"m_LocalRotation", Numbers{0, 0, 0, 1}},
        {"m_LocalScale", Numbers{1, 1, 1}},
        {"m_Father", Reference{}},
        {"m_Name", std::string_view{}},
        {"m_TagString", std::string_view{}},
        {"m_IsActive", yes},
        {"m_Enabled", yes},
        {"m_AgentTypeID", no},
        // A surface's, or the scene's own. The second is its older name.
        {"m_NavMeshData", Reference{}},
        {"m_NavMesh", Reference{}},
        // An OffMeshLink's.
        {"m_Start", Reference{}},
        {"m_End", Reference{}},
        {"m_BiDirectional", yes},
        {"m_AreaIndex", no},
        {"m_Activated", yes},
        // A NavMeshLink's.
        {"m_StartPoint", Numbers{}},
        {"m_EndPoint", Numbers{}},
        {"m_StartTransform", Reference{}},
        {"m_EndTransform", Reference{}},
        {"m_Width", Numbers{}},
        {"m_Bidirectional", yes},
        {"m_Area", no},
        // An obstacle's.
        {"m_Shape", no},
        {"m_Center", Numbers{}},
        {"m_Extents", Numbers{0.5, 0.5, 0.5}},
        {"m_Carve", no},
        // An agent's.
        {"m_WalkableMask", std::int64_t{UINT32_MAX}},
        {"m_BaseOffset", Numbers{}},
    });
    return table;
}

Reference reference_in(const Field& field, TextPool& texts) {
    return field ? Reference{field["fileID"].integer(), texts.keep(field["guid"].text())} : Reference{};
}

/// Unity has renamed some fields.
Field either_field(const Field& fields, std::string_view name, std::string_view older) {
    return fields[name] ? fields[name] : fields[older];
}

class ObjectReader {
public:
    explicit ObjectReader(TextPool& texts) : texts_(texts) {}

    void add(const TextObject& text) {
        if (!is_wanted(text)) {
            return;
        }
        if (own_.objects.size() + own_.instances.size() + own_.stubs.size() >= most_objects) {
            refuse_at(text.offset, FailureKind::limit, "the file has more than the limit of {} objects and components",
                      most_objects);
        }
        if (!ids_.insert(text.id).second) {
            refuse_at(text.offset, FailureKind::structure,
                      "an earlier object has the id {} too, as after a bad merge; delete one of the two", text.id);
        }
        const Fields fields = text.parse();
        const Field object{fields};
        const FileId instance = reference_in(either_field(object, "m_PrefabInstance", "m_PrefabInternal"), texts_).id;
        if (text.is_stub) {
            own_.stubs.push_back(
                {text.id, instance,
                 reference_in(either_field(object, "m_CorrespondingSourceObject", "m_PrefabParentObject"), texts_).id});
        } else if (text.kind == ClassId::instance) {
            add_instance(text, object);
        } else if (text.kind != ClassId::script || is_navigation(object)) {
            add_object(text, object);
            if (own_.objects.back().is_transform() && instance != 0) {
                written_in_full_.insert(instance);
            }
        }
    }

    OwnObjects finish() && {
        std::erase_if(own_.instances, [&](const Instance& instance) { return written_in_full_.contains(instance.id); });
        return std::move(own_);
    }

private:
    static bool is_wanted(const TextObject& text) {
        using enum ClassId;
        // Most scripts are the game's own, and need not be parsed.
        if (text.kind == script) {
            return !text.is_stub && text.body.find("m_AgentTypeID") != std::string_view::npos;
        }
        constexpr std::array wanted{game_object,   transform, rect_transform, instance,
                                    off_mesh_link, agent,     obstacle,       scene_settings};
        return std::ranges::find(wanted, text.kind) != wanted.end();
    }

    /// Surfaces and links are known by their fields, since each package has other guids for the scripts.
    static bool is_navigation(const Field& script) {
        return script["m_AgentTypeID"] &&
               (script["m_NavMeshData"] || (script["m_StartPoint"]["x"] && script["m_EndPoint"]["x"]));
    }

    [[nodiscard]] Value value_of(const Field& field, const Value& usual) const {
        if (std::holds_alternative<std::int64_t>(usual)) {
            return field.integer();
        }
        if (std::holds_alternative<Reference>(usual)) {
            return reference_in(field, texts_);
        }
        if (std::holds_alternative<std::string_view>(usual)) {
            return texts_.keep(field.text());
        }
        if (field.name() == "m_Width" || field.name() == "m_BaseOffset") {
            return Numbers{static_cast<float>(field.real())};
        }
        const Point at = field.point();
        return Numbers{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z),
                       field.name() == "m_LocalRotation" ? static_cast<float>(field["w"].real()) : 0};
    }

    void add_object(const TextObject& text, const Field& fields) {
        Object& object = own_.objects.emplace_back(Object{.kind = text.kind, .offset = text.offset});
        own_.ids.push_back(text.id);
        for (const Field& field : fields.parts()) {
            if (const Property* const property = property_named(field.name())) {
                object.value(*property) = value_of(field, property->usual);
            }
        }
        // Each of these is among the last fields of its kind, so a file that ends within one is not taken for whole.
        const std::string_view needed = object.is_transform()                 ? "m_Father"
                                        : text.kind == ClassId::game_object   ? "m_IsActive"
                                        : text.kind == ClassId::obstacle      ? "m_Carve"
                                        : text.kind == ClassId::off_mesh_link ? "m_End"
                                                                              : "";
        if (!needed.empty() && !object.has(needed)) {
            refuse_at(text.offset, FailureKind::structure, "this {} has no {}, so the file is damaged or cut short",
                      shorten(fields.name()), needed);
        }
    }

    void add_instance(const TextObject& text, const Field& fields) {
        const Reference source = reference_in(either_field(fields, "m_SourcePrefab", "m_ParentPrefab"), texts_);
        // An old prefab has such an object for itself.
        if (source.id == 0 && (fields["m_SourcePrefab"] || fields["m_ParentPrefab"])) {
            return;
        }
        if (source.id == 0) {
            refuse_at(text.offset, FailureKind::structure,
                      "this prefab instance names no prefab, so the file is damaged or cut short");
        }
        const Field changes = fields["m_Modification"];
        Instance& instance = own_.instances.emplace_back(
            Instance{text.id, text.offset, source.guid, reference_in(changes["m_TransformParent"], texts_).id});
        for (const Field& change : changes["m_Modifications"].parts()) {
            const std::string_view path = change["propertyPath"].text();
            const std::string_view name = path.substr(0, path.find('.'));
            const std::size_t axis = name.size() + 2 == path.size() ? axis_names.find(path.back())
                                     : name == path                 ? 0
                                                                    : axis_names.size();
            if (const Property* const property = property_named(name);
                property != nullptr && axis < axis_names.size()) {
                instance.overrides.push_back(
                    {change["target"]["fileID"].integer(), property, axis, texts_.keep(change["value"].text()),
                     reference_in(change["objectReference"], texts_), change["value"].offset()});
            }
        }
        for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            std::ranges::transform(changes[list].parts(), std::back_inserter(instance.removed),
                                   [](const Field& gone) { return gone["fileID"].integer(); });
        }
    }

    TextPool& texts_;
    OwnObjects own_;
    std::unordered_set<FileId> ids_;
    /// Old scenes have some instances so, and then the prefab adds nothing.
    std::unordered_set<FileId> written_in_full_;
};

} // namespace

const Property* property_named(std::string_view name) {
    const auto found = std::ranges::find(properties(), name, &Property::name);
    return found != properties().end() ? &*found : nullptr;
}

bool Object::has(std::string_view name) const {
    return std::ranges::any_of(values, [&](const auto& entry) { return entry.first->name == name; });
}

const Value& Object::value(std::string_view name) const {
    const auto found = std::ranges::find(values, name, [](const auto& entry) { return entry.first->name; });
    return found != values.end() ? found->second : std::ranges::find(properties(), name, &Property::name)->usual;
}

Value& Object::value(const Property& property) {
    const auto found = std::ranges::find(values, &property, [](const auto& entry) { return entry.first; });
    return found != values.end() ? found->second : values.emplace_back(&property, property.usual).second;
}

void Override::apply_to(Object& object) const {
    Value& own = object.value(*property);
    if (Numbers* const numbers = std::get_if<Numbers>(&own)) {
        (*numbers)[axis] = static_cast<float>(real_from_text(value, property->name, offset));
    } else if (std::holds_alternative<std::int64_t>(own)) {
        own = integer_from_text(value, property->name, offset);
    } else {
        own = std::holds_alternative<Reference>(own) ? Value{reference} : Value{value};
    }
}

std::string_view TextPool::keep(std::string_view text) {
    const auto found = texts_.lower_bound(text);
    return found != texts_.end() && *found == text ? *found : *texts_.emplace_hint(found, text);
}

OwnObjects read_objects(const File& file, TextPool& texts) {
    return file.placing([&] {
        ObjectReader reader{texts};
        for_each_object(file.text(), [&](const TextObject& object) { reader.add(object); });
        return std::move(reader).finish();
    });
}

} // namespace navcheck::unity
