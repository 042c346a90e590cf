#pragma once

// What the writers of OBJ and glTF share. Both formats have only positions, from which a reader works out the
// connections.

#include "formats/format_row.hpp"

#include <navcheck/import.hpp>

namespace navcheck {

/// A mesh made ready to be written, with the names that its source gave.
struct Exported {
    struct Material {
        std::string name;
        std::int32_t surface_type = 0;
    };
    struct Object {
        std::string name;
        /// As in SourcePart.
        std::string properties{};
        auto operator<=>(const Object&) const = default;
    };
    struct Face {
        FaceId id;
        std::uint32_t object = 0;
        /// None for a face that has no surface type.
        std::optional<std::uint32_t> material{};
    };

    /// Refuses a mesh that the format, named for messages, cannot hold at all. `spell` makes a name fit for it.
    Exported(const WriteJob& job, std::string_view format_name, std::string (*spell)(std::string_view));

    /// In the order in which the format lists them.
    [[nodiscard]] static std::array<HalfEdgeId, 3> corners_of(FaceId face, const Placement& placement);
    /// Whatever went wrong on the way, and a placement can lose digits too, no file goes out that is another mesh.
    void require_reads_back(const std::string& bytes, Format format, const Placement& placement) const;

    std::string_view name;
    GroundMesh mesh;
    bool is_valid = false;
    /// In the order of writing: by object, and within one as in the mesh.
    std::vector<Face> faces;
    std::vector<Object> objects;
    /// No two have one name.
    std::vector<Material> materials;
    std::vector<Message> left_behind;
    std::vector<Message> notes;
};

} // namespace navcheck
