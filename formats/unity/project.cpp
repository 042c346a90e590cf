#include "formats/unity/project.hpp"
#include "base/encoding.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "formats/unity/unity.hpp"
#include "formats/unity/unity_file.hpp"

#include <set>

namespace navcheck::unity {
namespace {

namespace fs = std::filesystem;

std::string lower_name(const fs::path& path) {
    return to_lower(path_text(path.filename()));
}

/// A copy of only Assets, as a repository may have it, serves as a project too.
fs::path root_above(const fs::path& folder) {
    fs::path over_assets;
    for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (is_project(above)) {
            return above;
        }
        if (over_assets.empty() && above.filename() == "Assets") {
            over_assets = above.parent_path();
        }
    }
    return over_assets.empty() ? folder : over_assets;
}

/// It is among the first lines.
std::string guid_in(const Source& meta) {
    const std::string text = ascii_start(head_of(meta));
    constexpr std::string_view key = "guid:";
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
        if (at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r') {
            const std::string_view rest = trim(std::string_view{text}.substr(at + key.size()));
            return to_lower(rest.substr(0, rest.find_first_of(" \t\r\n")));
        }
    }
    return {};
}

ProjectSettings settings_in(const Field& fields) {
    ProjectSettings settings{{}, {}, true};
    for (const Field& area : fields["areas"].items()) {
        if (std::ssize(settings.area_names) < area_count) {
            settings.area_names.emplace_back(area["name"].text());
        }
    }
    const std::vector<Field> names = fields["m_SettingNames"].parts();
    for (const Field& type : fields["m_Settings"].parts()) {
        const std::size_t number = settings.agent_types.size();
        settings.agent_types.push_back({static_cast<std::int32_t>(type["agentTypeID"].integer()),
                                        number < names.size() ? std::string{names[number].text()} : ""});
    }
    return settings;
}

} // namespace

bool is_project(const fs::path& folder) {
    std::error_code error;
    return is_regular_file(folder / "ProjectSettings" / "ProjectVersion.txt", error) &&
           is_directory(folder / "Assets", error);
}

bool is_ignored(const fs::path& path) {
    const std::string name = lower_name(path);
    return name.starts_with('.') || name.ends_with('~') || name == "cvs" || name.ends_with(".tmp");
}

bool is_cache(const fs::path& folder) {
    constexpr std::array<std::string_view, 8> names{"library", "temp",  "logs",   "usersettings",
                                                    "obj",     "build", "builds", "projectsettings"};
    return std::ranges::find(names, lower_name(folder)) != names.end() && is_project(folder / "..");
}

bool is_named_as_a_bake(const fs::path& file) {
    const std::string name = lower_name(file);
    return name == "navmesh.asset" || (name.starts_with("navmesh-") && name.ends_with(".asset"));
}

void GuidIndex::add(const fs::path& name, const Source& meta) {
    if (const Result<std::string> guid = guarded([&] { return guid_in(meta); }); guid && !guid->empty()) {
        // Of two files with one guid, the same must win on any machine.
        const fs::path file = fs::path{name}.replace_extension();
        fs::path& known = files.try_emplace(*guid, file).first->second;
        known = std::min(known, file);
    }
}

GuidIndex::GuidIndex(const fs::path& root) {
    std::error_code error;
    std::vector<fs::path> tops{root};
    if (is_directory(root / "Assets", error)) {
        tops = {root / "Assets", root / "Packages"};
    }
    std::set<fs::path> bakes;
    for (const fs::path& top : tops) {
        for (auto entry =
                 lies_in(root, top)
                     ? fs::recursive_directory_iterator{top, fs::directory_options::skip_permission_denied, error}
                     : fs::recursive_directory_iterator{};
             entry != fs::end(entry); entry.increment(error)) {
            const fs::path& path = entry->path();
            if (is_ignored(path)) {
                entry.disable_recursion_pending();
            } else if (is_named_as_a_bake(path)) {
                bakes.insert(path.lexically_relative(root));
            } else if (path.extension() == ".meta" && entry->is_regular_file(error) &&
                       (!entry->is_symlink(error) || lies_in(root, path))) {
                if (const Result<Source> meta = Source::from_file(path, UINT64_MAX)) {
                    add(path.lexically_relative(root), *meta);
                }
            }
        }
    }
    for (const auto& [guid, file] : files) {
        bakes.erase(file);
    }
    orphans.assign(bakes.begin(), bakes.end());
}

Project::Project(const Source& input, SharedIndexes indexes, std::vector<fs::path>& tried)
    : input_(input), indexes_(indexes ? std::move(indexes) : std::make_shared<detail::ProjectIndexes>()), tried_(tried),
      root_(root_above(real_folder_of(input))) {}

Project::Found Project::open(const fs::path& name) const {
    if (const std::optional<Source> given = input_.companion(name)) {
        return {name, given};
    }
    if (root_.empty()) {
        return {name, {}, "no companion has that name"};
    }
    if (!lies_in(root_, root_ / name)) {
        return {name, {}, "it is a link to a file outside the project; put the file itself there"};
    }
    tried_.push_back(root_ / name);
    if (std::error_code error; !is_regular_file(root_ / name, error)) {
        return {name,
                {},
                "it is missing, and only its .meta file is there; restore it from version control, or bake or import "
                "it again"};
    }
    const Result<Source> source = Source::from_file(root_ / name, std::max(default_max_size, input_.size()));
    return source ? Found{name, *source} : Found{name, {}, source.failure().message};
}

ProjectSettings Project::settings(std::vector<Message>& notes) const {
    const Found found = open("ProjectSettings/NavMeshAreas.asset");
    if (!found.source) {
        return {};
    }
    const Result<ProjectSettings> read = guarded([&] {
        const File file{*found.source};
        if (file.count(ClassId::project_settings) == 0) {
            refuse(FailureKind::structure, "it holds no settings");
        }
        const Fields fields = file.object(ClassId::project_settings, 1);
        return settings_in(Field{fields});
    });
    if (!read) {
        notes.push_back(say("areas and agent types go by their numbers, since {} cannot be read: {}",
                            path_text(found.name), read.failure().message));
    }
    return read ? *read : ProjectSettings{};
}

Project::Found Project::find(std::string_view guid) {
    if (!given_) {
        given_.emplace();
        for (const fs::path& name : input_.companion_names()) {
            if (const std::optional<Source> meta =
                    name.extension() == ".meta" ? input_.companion(name) : std::nullopt) {
                given_->add(name, *meta);
            }
        }
    }
    const std::string key = to_lower(guid);
    const GuidIndex& index = root_.empty() || given_->files.contains(key) ? *given_ : indexes_->of<GuidIndex>(root_);
    if (const auto known = index.files.find(key); known != index.files.end()) {
        return open(known->second);
    }
    return {.why_not = root_.empty() ? "the input is not a file, and no .meta file among its companions has that guid"
                       : is_project(root_)
                           ? "no .meta file under Assets or Packages has that guid"
                           : "the input is in no Unity project, and no .meta file near it has that guid"};
}

std::string Project::orphan_hint() const {
    const std::span<const fs::path> orphans =
        root_.empty() ? std::span<const fs::path>{} : indexes_->of<GuidIndex>(root_).orphans;
    // A scene's bakes lie in a folder that is named after it.
    const fs::path own_folder = input_.path().stem();
    const auto own =
        std::ranges::find(orphans, own_folder, [](const fs::path& file) { return file.parent_path().filename(); });
    return orphans.empty() ? ""
                           : fmt::format("{} has no .meta file, and may be the one",
                                         path_text(own != orphans.end() ? *own : orphans.front()));
}

} // namespace navcheck::unity
