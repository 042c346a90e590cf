#include "formats/obj/write_obj.hpp"
#include "base/utf8.hpp"
#include "formats/cargo.hpp"
#include "formats/exports/exported.hpp"
#include "formats/exports/level_export.hpp"
#include "navmesh/placement.hpp"

#include <algorithm>
#include <bit>

namespace navcheck {
namespace {

/// As editors write a name: one word, which neither starts a comment nor continues its line.
std::string obj_word(std::string_view name) {
    std::string word = printable(name);
    std::ranges::replace_if(
        word, [](char c) { return c == ' ' || c == '#' || c == '\\'; }, '_');
    return word == "(null)" ? "" : word;
}

class ObjWriter {
public:
    ObjWriter(const Exported& exported, const Placement& placement)
        : exported_(exported), mesh_(exported.mesh), placement_(placement) {}

    std::string write() {
        for (const Exported::Material& material : exported_.materials) {
            if (!material.name.starts_with(surface_material_prefix)) {
                vertices_ += fmt::format("{}{} {}\n", surface_comment_prefix, material.surface_type, material.name);
            }
        }
        std::ranges::for_each(mesh_.vertices(), [&](const Vertex& vertex) { write_vertex(vertex); });
        std::optional<std::uint32_t> object;
        std::optional<std::uint32_t> material;
        for (const Exported::Face& face : exported_.faces) {
            const bool starts_object =
                face.object != object && (object || !exported_.objects[face.object].name.empty());
            if (starts_object) {
                faces_ += fmt::format("o {}\n", exported_.objects[face.object].name.empty()
                                                    ? "unnamed"
                                                    : exported_.objects[face.object].name);
            }
            if (face.material != material || (starts_object && material)) {
                faces_ +=
                    fmt::format("usemtl {}\n", face.material ? exported_.materials[*face.material].name : "(null)");
            }
            object = face.object;
            material = face.material;
            std::array<std::size_t, 3> numbers{};
            std::ranges::transform(Exported::corners_of(face.id, placement_), numbers.begin(),
                                   [&](HalfEdgeId corner) { return number_of(corner); });
            faces_ += fmt::format("f {} {} {}\n", numbers[0], numbers[1], numbers[2]);
        }
        return std::move(vertices_ += faces_);
    }

private:
    void write_vertex(const Vertex& vertex) {
        const Point at = to_source_units(placement_, to_point(vertex));
        if (!is_finite(at)) {
            refuse(FailureKind::unsupported, "OBJ cannot hold the vertex at {}, which is not finite", vertex);
        }
        vertices_ += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        ++written_;
    }

    /// A corner with a height of its own needs a vertex of its own.
    std::size_t number_of(HalfEdgeId edge) {
        const Vertex corner = mesh_.corner(edge);
        if (corner == mesh_.vertex(mesh_.start(edge))) {
            return std::size_t{mesh_.start(edge).index()} + 1;
        }
        const auto [found, is_new] =
            raised_.try_emplace({mesh_.start(edge), std::bit_cast<std::uint32_t>(corner.z)}, written_ + 1);
        if (is_new) {
            write_vertex(corner);
        }
        return found->second;
    }

    const Exported& exported_;
    const GroundMesh& mesh_;
    const Placement& placement_;
    std::string vertices_;
    std::string faces_;
    std::size_t written_ = 0;
    std::map<std::pair<VertexId, std::uint32_t>, std::size_t> raised_;
};

} // namespace

Written write_obj_file(const WriteJob& job) {
    const Placement placement = job.options.placement.or_defaults();
    require_sound(placement);
    const Cargo cargo{job, "OBJ"};
    cargo.require_no_links();
    const Exported exported{job, "OBJ", obj_word};
    Written written{ObjWriter{exported, placement}.write(), exported.left_behind, exported.notes};
    cargo.leave_markers(written);
    cargo.leave_dead_links(false, written);
    if (std::ranges::any_of(exported.objects,
                            [](const Exported::Object& object) { return !object.properties.empty(); })) {
        written.left_behind.emplace_back("left behind the extras and extensions of the nodes, which OBJ cannot hold");
    }
    exported.require_reads_back(written.bytes, Format::obj, placement);
    return written;
}

} // namespace navcheck
