#pragma once

// One of Unity's objects as a tree of named fields, whether its file is binary or text.

#include <navcheck/geometry.hpp>
#include <navcheck/source.hpp>

#include <deque>
#include <vector>

namespace navcheck::unity {

/// The number by which Unity knows a kind of object.
enum class ClassId : std::int32_t {
    none = 0,
    game_object = 1,
    transform = 4,
    script = 114,
    project_settings = 126,
    off_mesh_link = 191,
    old_mesh = 194,
    agent = 195,
    scene_settings = 196,
    obstacle = 208,
    rect_transform = 224,
    mesh = 238,
    instance = 1001,
};

/// An object's number in its file. 0 is none.
using FileId = std::int64_t;

inline constexpr std::size_t deepest_field = 64;

struct Fields {
    enum class Kind : std::uint8_t {
        group, ///< a record or a list
        text,  ///< any value of a text file
        bytes, ///< the rest are those of a binary file
        integer,
        real,
    };
    struct Entry {
        std::string_view name;
        std::string_view value{};
        /// In its file.
        std::uint64_t offset = 0;
        /// The number after that of its last descendant.
        std::uint32_t end = 0;
        Kind kind = Kind::group;
    };

    /// Each is followed by its descendants. The first is the object.
    std::vector<Entry> entries;
    /// What the entries of a text file point into. Those of a binary file point into its bytes.
    std::deque<std::string> texts;
};

/// A view of one field, or of none. Asking for a value that is missing or of another kind refuses, with the place.
class Field {
public:
    explicit Field(const Fields& fields) : fields_(&fields), index_(0) {}

    explicit operator bool() const { return missing_.empty(); }
    /// The name must outlive the result.
    [[nodiscard]] Field operator[](std::string_view name) const;
    /// Those of a record or a list.
    [[nodiscard]] std::vector<Field> parts() const;
    /// The same for one that must be there, and be a list.
    [[nodiscard]] std::vector<Field> items() const;

    [[nodiscard]] std::string_view name() const { return *this ? entry().name : missing_; }
    /// Of the field or, if it is missing, of the one that should have it.
    [[nodiscard]] std::uint64_t offset() const { return entry().offset; }
    [[nodiscard]] bool is_text() const { return entry().kind == Fields::Kind::text; }
    /// Empty if it is missing, or a group.
    [[nodiscard]] std::string_view text() const { return *this ? entry().value : std::string_view{}; }
    /// As near as a float comes, since that is what Unity holds.
    [[nodiscard]] double real() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] Point point() const { return {(*this)["x"].real(), (*this)["y"].real(), (*this)["z"].real()}; }
    /// In a text file they are spelt in hex, and are decoded into `room`.
    [[nodiscard]] std::string_view bytes(std::string& room) const;

private:
    Field(const Fields* fields, std::uint32_t index, std::string_view missing = {})
        : fields_(fields), index_(index), missing_(missing) {}
    [[nodiscard]] const Fields::Entry& entry() const { return fields_->entries[index_]; }
    [[noreturn]] void refuse_as(std::string_view wanted) const;

    const Fields* fields_;
    std::uint32_t index_;
    /// The name that was not found.
    std::string_view missing_{};
};

/// These two read a value of a text file. `name` and `offset` are for the refusal.
double real_from_text(std::string_view text, std::string_view name, std::uint64_t offset);
std::int64_t integer_from_text(std::string_view text, std::string_view name, std::uint64_t offset);

} // namespace navcheck::unity
