// Unity's row in the table of formats, and its profile.

#include "base/encoding.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "formats/detour/detour.hpp"
#include "formats/table.hpp"
#include "formats/unity/project.hpp"
#include "formats/unity/read_unity.hpp"
#include "formats/unity/unity.hpp"
#include "formats/unity/unity_file.hpp"
#include "validate/rule_table.hpp"

namespace navcheck::unity {
namespace {

Rule agent_off_mesh() {
    return {.name = "agent-off-mesh",
            .summary = "A Unity agent stands on no mesh of its type.",
            .explanation =
                "This is what lies behind Unity's \"Failed to create agent because it is not close enough to the "
                "NavMesh\". "
                "The agent's feet, which are its Base Offset below it, have no ground of its agent type and Area Mask "
                "within "
                "the bake's radius sideways and its height up or down. Those distances are a guess. A mesh that "
                "another scene loads, or that a script bakes, is not seen.",
            .remedy =
                "Move the agent onto the mesh, give it the agent type that was baked, or bake a surface for its type.",
            .judges_polygons = true};
}

Evidence recognise_unity(const Sample& sample) {
    if (is_unity_text(ascii_start(sample.head))) {
        return Evidence::opening;
    }
    return is_serialised(sample.head) ? Evidence::layout : Evidence::none;
}

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
    return to_lower(path_text(file.extension())) == extension;
}

/// A project has thousands of other assets, and prefabs are checked in the scenes that place them. A bake is taken by
/// its name too, so that one that is damaged fails the run.
bool is_scene_or_bake(const std::filesystem::path& file) {
    if (!has_extension(file, ".asset") || is_named_as_a_bake(file)) {
        return !has_extension(file, ".prefab");
    }
    std::error_code error;
    const Result<std::string> head = guarded([&] {
        return is_regular_file(file, error) ? head_of(value_or_refuse(Source::from_file(file, UINT64_MAX))) : "";
    });
    return head &&
           (first_class_of(*head) == ClassId::mesh || ascii_start(*head).find("--- !u!238 ") != std::string::npos);
}

} // namespace

const EngineProfile& profile() {
    static constexpr std::array<Remedy, 12> remedies{{
        {"island", "Lay a NavMeshLink to it, or keep it out of the bake with a larger Minimum Region Area or a Not "
                   "Walkable modifier."},
        {"link-unattached", "Move the end of the link onto the mesh of its agent type, or bake again."},
        {"empty-mesh",
         "Check that the surface collects the level's objects, and that its agent fits there, and bake again."},
        {"unbaked", "Bake the surface in the editor, and save the scene. If a script bakes it during play, there is "
                    "nothing to check."},
        {"overlap", "Unity joins no two surfaces, so an agent stays on one of them. Bake the floor with one surface, "
                    "or disable one."},
        {"unconnected-edge",
         "Unity joins no two surfaces. Bake both floors with one, or lay a NavMeshLink between them."},
        {"near-miss", "Unity joins no two surfaces. Bake both floors with one, or lay a NavMeshLink between them."},
        {"t-junction", "Unity joins no two surfaces. Bake both floors with one, or lay a NavMeshLink between them."},
        {"portal-miss", "Bake again."},
        {"neighbour-mismatch", "Bake again."},
        {"polygon-flat", "It does no harm that we know of. Another Voxel Size may get rid of it."},
        {"polygon-concave", "Bake again, with another Voxel Size."},
    }};
    static const std::vector<Rule> listed =
        polygon_engine_rules(std::array{rules::outside_tile(), rules::neighbour_mismatch()},
                             std::array{portal_miss(), agent_off_mesh()}, remedies);
    static constexpr detail::EngineCode code{.format = Format::unity, .mend = mend_neighbours};
    static const EngineProfile own =
        polygon_engine_profile("unity", listed, &code, {"Radius", "Height", "Step Height", "Max Slope"});
    return own;
}

} // namespace navcheck::unity

navcheck::FormatRow navcheck::unity_format() {
    return {
        .format = Format::unity,
        .name = "unity",
        .extensions = ".unity .asset .prefab",
        .kind = FileKind::engine_mesh,
        .recognise = unity::recognise_unity,
        .read = unity::read_file,
        .why_not_written = "we cannot load a file in Unity to prove it",
        .companions = unity::companions,
        .engine = unity::profile,
        .is_level = unity::is_scene_or_bake,
        .is_linked_by_scenes = [](const std::filesystem::path& file) { return unity::has_extension(file, ".asset"); },
        .is_in_metres = true,
        .has_objects = true};
}
