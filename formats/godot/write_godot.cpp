#include "base/numbers.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/godot/godot.hpp"
#include "formats/godot/target.hpp"
#include "formats/table.hpp"
#include "navmesh/left_behind.hpp"

#include <navcheck/engines.hpp>

namespace navcheck::godot {
namespace {

/// Godot reads a number as a double, and the shortest spelling of a float can then round to its neighbour.
std::string exact_text(float number) {
    const std::string shortest = float_text(number);
    return static_cast<float>(parse_real(shortest).value_or(0)) == number ? shortest : fmt::format("{:.9g}", number);
}

std::string resource_text(const GroundMesh& mesh, const Target& target) {
    const Origin& origin = target.origin();
    const std::size_t size = target.is_2d() ? 2 : 3;
    std::string text = fmt::format("[gd_resource type=\"{}\" format={}]\n\n[resource]\nvertices = {}Vector{}Array(",
                                   target.is_2d() ? "NavigationPolygon" : "NavigationMesh", origin.is_godot_3 ? 2 : 3,
                                   origin.is_godot_3 ? "Pool" : "Packed", size);
    for (const Vertex& vertex : mesh.vertices()) {
        const Vector at = target.stored(vertex);
        if (!is_finite(as_point(at))) {
            refuse(FailureKind::limit, "the mesh does not fit Godot's floats; give a larger --scale");
        }
        for (std::size_t axis = 0; axis < size; ++axis) {
            text.append(text.back() == '(' ? "" : ", ").append(exact_text(at[axis]));
        }
    }
    text += ")\npolygons = [";
    // Godot's faces are clockwise from above too, unless a mirror is undone.
    const auto& [x, y, z, move] = origin.own_space;
    const bool is_turned = target.is_mirrored() != (target.is_2d() ? x.x * y.y < y.x * x.y : x.x * z.z < z.x * x.z);
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = half_edges(face);
        fmt::format_to(std::back_inserter(text), "{}{}({}, {}, {})", face.index() == 0 ? "" : ", ",
                       origin.is_godot_3 ? "PoolIntArray" : "PackedInt32Array", mesh.start(a).index(),
                       mesh.start(is_turned ? c : b).index(), mesh.start(is_turned ? b : c).index());
    }
    return text + "]\n" + origin.bake_settings;
}

void note_origin(const Origin& origin, std::vector<Message>& notes) {
    if (const auto regions = static_cast<std::size_t>(std::ranges::count(origin.is_chosen, true)); regions > 1) {
        notes.push_back(say("wrote {} as one mesh in the scene's space, with the first one's bake settings; "
                            "--object writes one in its own space",
                            count_text(regions, "region")));
    }
    for (const std::string& name : origin.unwritable_settings) {
        notes.push_back(say("left behind the resource's property {}", in_quotes(name)));
    }
}

} // namespace

Encoded write_file(const WriteJob& job) {
    job.require_valid();
    const Document& document = job.document();
    const ImportOptions& options = job.options;
    EngineFit fit = fit_to_grid(job.level, options);
    const Target target{document, options};
    Encoded encoded{resource_text(fit.reshaped ? fit.reshaped->mesh : document.mesh, target), std::move(fit.notes)};
    if (!fit.changes.empty()) {
        encoded.notes.push_back(
            say("moved or merged {} for Godot's grid", count_text(fit.changes.size(), "vertex", "vertices")));
    }
    note_origin(target.origin(), encoded.notes);
    std::ranges::move(all_but_shape_left_behind(document, "a Godot resource"), std::back_inserter(encoded.notes));
    return encoded;
}

} // namespace navcheck::godot

navcheck::Result<navcheck::Encoded> navcheck::write_godot(const Document& document, const ImportOptions& options) {
    return write_level({Level::viewing(document), Format::godot, options});
}
