#pragma once

// The objects of a scene or a prefab, with only the properties that navigation needs.

#include "formats/unity/unity_file.hpp"

#include <set>
#include <variant>

namespace navcheck::unity {

/// The number of an object among those of a file with its prefab instances.
using ObjectId = Id<struct ObjectTag>;

struct Reference {
    /// In the file that sets it, or in that of the guid. 0 is none.
    FileId id = 0;
    std::string_view guid{};
    /// None until it has been resolved, and afterwards if the object has not been read.
    ObjectId object{};
};

using Numbers = std::array<float, 4>;
using Value = std::variant<std::int64_t, Numbers, Reference, std::string_view>;

/// One that is read, with the value that it has if the file gives none.
struct Property {
    std::string_view name;
    Value usual;
};

/// Null if it is not read.
const Property* property_named(std::string_view name);

/// The names that are given here must be those of properties that are read, and of the right kind.
struct Object {
    ClassId kind{};
    bool is_removed = false;
    /// In the input: of the object itself, or of the instance that has brought it in.
    std::uint64_t offset = 0;
    /// The prefab in which it is written, unless that is the input.
    std::string_view prefab{};
    std::vector<std::pair<const Property*, Value>> values{};

    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] const Value& value(std::string_view name) const;
    /// For changing it.
    Value& value(const Property& property);

    [[nodiscard]] std::int64_t integer(std::string_view name) const { return std::get<std::int64_t>(value(name)); }
    [[nodiscard]] const Numbers& numbers(std::string_view name) const { return std::get<Numbers>(value(name)); }
    [[nodiscard]] Point point(std::string_view name) const {
        return {numbers(name)[0], numbers(name)[1], numbers(name)[2]};
    }
    [[nodiscard]] const Reference& reference(std::string_view name) const { return std::get<Reference>(value(name)); }
    [[nodiscard]] std::string_view text(std::string_view name) const { return std::get<std::string_view>(value(name)); }
    [[nodiscard]] bool is_transform() const { return kind == ClassId::transform || kind == ClassId::rect_transform; }
};

/// A change that an instance makes to an object of its prefab. Its value is read only if that object is.
struct Override {
    FileId target = 0;
    const Property* property = nullptr;
    /// For a vector or a rotation, which of its numbers.
    std::size_t axis = 0;
    std::string_view value{};
    Reference reference{};
    std::uint64_t offset = 0;

    /// The reference has not been resolved.
    void apply_to(Object& object) const;
};

struct Instance {
    FileId id = 0;
    std::uint64_t offset = 0;
    std::string_view guid{};
    FileId parent = 0;
    std::vector<Override> overrides{};
    /// Components and game objects of the prefab.
    std::vector<FileId> removed{};
};

/// Another name for an object of an instance.
struct Stub {
    FileId id = 0;
    FileId instance = 0;
    FileId original = 0;
};

/// Keeps each text once, for as long as the objects that point to it.
class TextPool {
public:
    std::string_view keep(std::string_view text);

private:
    std::set<std::string, std::less<>> texts_;
};

/// What one file says itself.
struct OwnObjects {
    std::vector<Object> objects;
    /// For each of those.
    std::vector<FileId> ids;
    std::vector<Instance> instances;
    std::vector<Stub> stubs;
};

/// The most objects and components of a scene. Those of a prefab count once more for each file that they pass through.
inline constexpr std::size_t most_objects = 2'000'000;

/// The file must be text.
OwnObjects read_objects(const File& file, TextPool& texts);

} // namespace navcheck::unity
