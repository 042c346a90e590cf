#pragma once

// What a Godot file holds, whether it was text or binary. Only what navigation needs is kept.

#include "formats/polygons/reading.hpp"

#include <deque>

namespace navcheck::godot {

using ValueId = Id<struct ValueTag>;
/// What Godot 4 knows a file by, wherever it is moved.
enum class Uid : std::uint64_t {};

/// Values lie in one list, each followed by those inside it, so that no depth of nesting needs recursion.
struct Value {
    enum class Kind : std::uint8_t {
        other,
        boolean,
        number,
        text,
        numbers, ///< a vector, a transform or a packed array, with the name of its type
        bytes,   ///< of a binary file, as its text
        list,
        dictionary, ///< keys and values in turn
        call,       ///< any other `Name(...)`
        internal,   ///< a resource of this file
        external,
    };
    Kind kind = Kind::other;
    /// The value after its last part.
    std::uint32_t end = 0;
    /// Its range of the file's numbers. For a resource, `first` is its number, or UINT32_MAX if there is no such one.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::string_view text{};
    std::uint64_t offset = 0;
};

struct Property {
    std::string_view name;
    ValueId value;
    /// As a text file spells the value.
    std::string_view spelling{};
    /// Where the value ends in the file's content.
    std::uint64_t end = 0;
};

struct Resource {
    std::string_view type;
    std::vector<Property> properties{};
};

struct ExternalResource {
    std::string_view path;
    std::optional<Uid> uid{};
};

struct SceneNode {
    std::string_view name{};
    /// Empty for an instance, and for a node that overrides one inside an instance.
    std::string_view type{};
    /// Its parent is an earlier node, or else lies at a path from the root. The root has neither.
    std::optional<std::uint32_t> parent{};
    std::optional<std::string_view> parent_path{};
    ValueId instance{};
    bool is_placeholder = false;
    std::vector<Property> properties{};
    std::uint64_t offset = 0;
    std::vector<std::string_view> groups{};
};

inline constexpr std::size_t deepest_value = 256;

/// Its views point into itself, so it stays where it is made.
struct File {
    File() = default;
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    std::string content;
    std::deque<std::string> texts;
    /// Nothing for a binary file.
    std::optional<Source> text;
    bool is_godot_3 = false;
    /// These three are for a binary file. The last is where its table has the offset of each resource.
    bool is_packed = false;
    bool has_doubles = false;
    std::vector<std::size_t> offset_fields;

    std::vector<Value> values;
    std::vector<double> all_numbers;
    std::vector<ExternalResource> externals;
    std::vector<Resource> resources;
    /// Of a file that is no scene.
    std::optional<std::uint32_t> main_resource;
    std::vector<SceneNode> nodes;

    [[nodiscard]] const Value& operator[](ValueId id) const { return values[id.index()]; }
    /// None for a value that has none, or that is not there.
    [[nodiscard]] std::span<const double> numbers(ValueId id) const;
    /// The values directly inside one, and for a typed array, inside its list.
    [[nodiscard]] std::vector<ValueId> items(ValueId id) const;

    ValueId add(Value value);
    /// Forgets a value and all after it.
    void drop_from(std::size_t value_count, std::size_t number_count);
};

/// The last of that name, or none.
ValueId find_property(std::span<const Property> properties, std::string_view name);
bool is_navigation_resource(std::string_view type);
/// For one of those.
bool has_polygons(const File& file, const Resource& mesh);
/// True for those whose properties are kept: the two above, and those that hold tiles.
bool is_needed_resource(std::string_view type);
/// True for those of a node that say what its cells hold.
bool is_cell_property(std::string_view name);
/// True for those, and for those that place a node, or make it a region or a link.
bool is_navigation_property(std::string_view name);

/// Of "uid://" and its digits. Nothing for any other text.
std::optional<Uid> uid_from_text(std::string_view text);

/// These three fill an empty file from its `content`.
void parse_text(File& file);
void parse_binary(File& file);
/// The sections of a project.godot become resources, with their names for types.
void parse_project(File& file);

std::unique_ptr<File> read_file(const Source& source);

/// The content of a compressed file, which lacks the four bytes that a plain one starts with.
/// It may stop once it has `wanted` bytes.
std::string unpack(std::string_view packed, std::uint64_t wanted = UINT64_MAX);
/// Compresses other content as a file that `unpack` has read is compressed.
std::string pack_like(std::string_view packed, std::string_view content);
/// Makes the nodes of a binary scene from its `_bundled` dictionary.
void unbundle_scene(File& file, ValueId bundle);

} // namespace navcheck::godot
