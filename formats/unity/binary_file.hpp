#pragma once

// Unity's serialised files, of the formats 14 and later. Each describes its own objects with type trees.

#include "formats/unity/fields.hpp"

namespace navcheck::unity {

/// Whether a file starts as a serialised file of any version does, even if its line ends have been converted.
bool is_serialised(std::string_view head);
/// The class of the first type that such a file lists, if its start shows that.
std::optional<ClassId> first_class_of(std::string_view head);

inline constexpr std::string_view too_old = "this file is from Unity 4 or before, whose navigation has another layout; "
                                            "open the project in Unity 5 or later, bake again and save";

class BinaryFile {
public:
    /// The bytes must outlive it, and the fields that it gives. Refuses a file that is damaged or too old, with the
    /// cure.
    explicit BinaryFile(std::string_view bytes);

    [[nodiscard]] std::size_t count(ClassId kind) const;
    /// The object of a class that has this id or, failing that, the first. There must be one. What is in a field named
    /// `unwanted` is walked over and not kept.
    [[nodiscard]] Fields object(ClassId kind, FileId id, std::string_view unwanted = {}) const;

    struct TypeNode {
        std::string_view name;
        /// The number after that of its last descendant.
        std::uint32_t end = 0;
        std::int32_t size = 0;
        bool is_array = false;
        bool is_real = false;
        /// It is followed by padding to a multiple of four bytes.
        bool is_padded = false;
    };

    struct Type {
        ClassId kind{};
        std::vector<TypeNode> nodes;
    };
    struct Object {
        FileId id = 0;
        std::uint64_t offset = 0;
        std::uint32_t size = 0;
        std::size_t type = 0;
    };

private:
    std::string_view bytes_;
    std::vector<Type> types_;
    std::vector<Object> objects_;
};

} // namespace navcheck::unity
