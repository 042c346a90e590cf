#include "formats/unity/read_unity.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formats/unity/components.hpp"
#include "formats/unity/unity.hpp"
#include "navmesh/agent_types.hpp"

namespace navcheck::unity {
namespace {

constexpr std::size_t most_agent_types = 256;

/// Those of the project, and then any other that the file has. `wanted` is the only one to read.
std::vector<AgentType> agent_types_for(const ProjectSettings& settings, const std::set<std::int32_t>& used,
                                       const std::optional<std::string>& wanted) {
    std::vector<AgentType> types;
    const auto add = [&](const AgentType& type) {
        if (std::ranges::find(types, type.id, &AgentType::id) == types.end()) {
            types.push_back(type);
        }
        if (types.size() > most_agent_types) {
            refuse(FailureKind::limit, "there are more than the limit of {} agent types", most_agent_types);
        }
    };
    std::ranges::for_each(settings.agent_types, add);
    std::ranges::for_each(used, [&](std::int32_t id) { add({id}); });
    if (!wanted) {
        return types;
    }
    // Without the project's list, any number may be the id of a type.
    if (const std::optional<ParsedInteger> id = parse_integer(*wanted); id && settings.agent_types.empty()) {
        add({id->value});
    }
    const AgentType chosen = types[map_named(types, *wanted)];
    if (!used.contains(chosen.id)) {
        refuse_as_no_mesh(fmt::format("this file has nothing for {}", agent_type_text(chosen)));
    }
    std::ranges::for_each(types, [&](AgentType& type) { type.is_read = type.id == chosen.id; });
    return types;
}

Document finished(LaidSurfaces laid, const File& file, const ProjectSettings& settings, std::vector<Message> notes) {
    laid.file.text = file.text_source();
    laid.file.record.notes.insert(laid.file.record.notes.begin(), notes.begin(), notes.end());
    Document document = document_of(std::move(laid.file), Format::unity);
    document.layering = {UINT32_MAX, settings.area_names, true};
    return document;
}

Document read_bake(const File& file, Project& project, const ImportOptions& options) {
    const Placement placement = placement_for(options);
    std::vector<Message> notes{
        "this is a bake alone: the links and the carving obstacles of its scene may change its islands and its routes"};
    if (const std::size_t meshes = file.count(ClassId::mesh); meshes > 1) {
        notes.push_back(
            say("passed over {} that the file holds beside its own", count_text(meshes - 1, "mesh", "meshes")));
    }
    if (!options.objects.empty() || !options.skipped_objects.empty()) {
        notes.emplace_back("--object and --skip-object do nothing here: a bake has no objects");
    }
    const ProjectSettings settings = project.settings(notes);
    const auto asset = std::make_shared<Asset>(read_asset(file, placement));
    std::array surfaces{LoadedSurface{{{.path = "", .agent_type = asset->agent_type}, "", 0, asset->pose}, asset}};
    LaidSurfaces laid = lay_surfaces(surfaces, agent_types_for(settings, {asset->agent_type}, options.agent_type),
                                     placement, asset->pose);
    Scene none{};
    add_components(none, laid);
    return finished(std::move(laid), file, settings, std::move(notes));
}

void report_unread(const Scene& scene, PolygonFile& read) {
    std::size_t models = 0;
    for (const UnreadPrefab& prefab : scene.unread) {
        if (prefab.why.empty()) {
            models += prefab.instances;
            continue;
        }
        Finding& finding = read.findings.emplace_back(
            finding_on({"", prefab.offset}, "unread-object",
                       say("the prefab {}, which has {} here, was not read, since {}", in_quotes(prefab.name),
                           count_text(prefab.instances, "instance"), prefab.why),
                       "only its root is placed, so any surface, link, obstacle or agent in it is missed"));
        finding.key = prefab.name;
    }
    if (models != 0) {
        read.record.notes.push_back(
            say("placed only the root of {}", count_text(models, "instance of a model", "instances of models")));
    }
    for (const Component& component : scene.unplaced) {
        read.findings.push_back(
            finding_on(component, "unread-object",
                       say("a navigation component{} was left out, since its place is not known",
                           component.path.empty() ? "" : " of " + in_quotes(component.path)),
                       "it hangs on an object that is inside a model, is missing, or is not at a finite place"));
    }
}

Document read_level(const File& file, Project& project, const ImportOptions& options) {
    const Placement placement = placement_for(options);
    Scene scene = read_scene(file, project, options);
    // A prefab's agent or link is meant for the mesh of some scene.
    const bool has_users = scene.has_settings && (!scene.agents.empty() || !scene.links.empty());
    // A guid that leads nowhere is mostly a package's, but the project's own prefab may well hold the surface.
    const auto may_hide_one = [](const UnreadPrefab& prefab) { return prefab.name.ends_with(".prefab"); };
    if (scene.surfaces.empty() && scene.unplaced.empty() && !has_users &&
        std::ranges::none_of(scene.unread, may_hide_one)) {
        const auto unread =
            std::ranges::find_if(scene.unread, [](const UnreadPrefab& prefab) { return !prefab.why.empty(); });
        refuse_as_no_mesh(fmt::format(
            "this Unity {} has no bake and no active NavMeshSurface{}", scene.has_settings ? "scene" : "file",
            unread == scene.unread.end()
                ? ""
                : fmt::format("; the prefab {} was not read, since {}", in_quotes(unread->name), unread->why)));
    }
    const ProjectSettings settings = project.settings(scene.notes);
    std::vector<LoadedSurface> surfaces = file.placing([&] { return load_surfaces(scene, file, project, placement); });
    std::set<std::int32_t> used;
    const auto note_type = [&](const Component& component) { used.insert(component.agent_type); };
    std::ranges::for_each(surfaces, note_type, &LoadedSurface::surface);
    std::ranges::for_each(scene.links, note_type);
    std::ranges::for_each(scene.agents, note_type);
    std::ranges::for_each(scene.unplaced, note_type);
    LaidSurfaces laid = lay_surfaces(surfaces, agent_types_for(settings, used, options.agent_type), placement);
    if (laid.file.mesh.states.empty() && std::ranges::count(laid.file.findings, "unbaked", &Finding::rule) == 0 &&
        options.objects.empty()) {
        laid.file.findings.push_back(
            finding_on({""}, "unbaked", "the scene has no baked mesh, so no ground was checked"));
    }
    report_unread(scene, laid.file);
    // A route or a diff reports no such finding, and its answer rests on them too.
    if (const auto unread = std::ranges::count(laid.file.findings, "unread-object", &Finding::rule); unread != 0) {
        scene.notes.push_back(
            say("islands and routes are worked out without {} of the scene, which `navcheck check` lists",
                count_text(static_cast<std::size_t>(unread), "part")));
    }
    add_components(scene, laid);
    return finished(std::move(laid), file, settings, std::move(scene.notes));
}

/// What a file is.
enum class Content : std::uint8_t { bake, level };

Content content_of(const File& file) {
    const bool is_level =
        file.count(ClassId::scene_settings) + file.count(ClassId::game_object) + file.count(ClassId::instance) != 0;
    if (!is_level && file.count(ClassId::mesh) != 0) {
        return Content::bake;
    }
    if (file.count(ClassId::old_mesh) != 0) {
        refuse(FailureKind::unsupported, "{}", too_old);
    }
    if (is_level && !file.text_source()) {
        refuse(FailureKind::unsupported,
               "this Unity scene or prefab is binary; set Asset Serialization to Force Text in the project's Editor "
               "settings, or give its NavMesh .asset, which is read in either form");
    }
    if (!is_level) {
        refuse_as_no_mesh(file.count(ClassId::project_settings) != 0
                              ? "this Unity file has the project's areas and agent types, and no mesh; give a scene, "
                                "or a NavMesh .asset from beside one"
                              : "this Unity file is no scene, prefab or baked navigation mesh");
    }
    return Content::level;
}

} // namespace

Document read_file(const ReadJob& job) {
    const File file{job.source()};
    std::vector<std::filesystem::path> tried;
    Project project{job.source(), job.options.project_indexes, tried};
    return content_of(file) == Content::bake ? read_bake(file, project, job.options)
                                             : read_level(file, project, job.options);
}

std::vector<std::filesystem::path> companions(const Source& source, const SharedIndexes& indexes) {
    std::vector<std::filesystem::path> tried;
    Project project{source, indexes, tried};
    // What was tried before a failure is still worth watching.
    static_cast<void>(guarded([&] {
        std::vector<Message> unread;
        static_cast<void>(project.settings(unread));
        if (!is_serialised(head_of(source))) {
            for (const Surface& surface : read_scene(File{source}, project, {}).surfaces) {
                static_cast<void>(project.find(surface.guid));
            }
        }
        return true;
    }));
    return tried;
}

} // namespace navcheck::unity
