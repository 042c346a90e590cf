#include "tools/navcheck/folder_walk.hpp"
#include "api/configuration.hpp"
#include "base/platform.hpp"
#include "formats/table.hpp"
#include "formats/unity/project.hpp"

#include <algorithm>
#include <set>

namespace navcheck::tool {
namespace {

namespace fs = std::filesystem;

bool has_file(const fs::path& folder, const char* name) {
    std::error_code error;
    return fs::is_regular_file(folder / name, error);
}

/// An engine's project has art and caches beside its navigation.
enum class ProjectKind : std::uint8_t { none, godot, unity };

ProjectKind project_at(const fs::path& folder) {
    return has_file(folder, "project.godot") ? ProjectKind::godot
           : unity::is_project(folder)       ? ProjectKind::unity
                                             : ProjectKind::none;
}

ProjectKind project_round(const fs::path& folder) {
    std::error_code error;
    for (fs::path above = fs::canonical(folder, error); above.has_relative_path(); above = above.parent_path()) {
        if (const ProjectKind kind = project_at(above); kind != ProjectKind::none) {
            return kind;
        }
    }
    return ProjectKind::none;
}

/// Whether the project's editor does not see a file or a folder.
bool is_hidden_in(ProjectKind project, const fs::path& path) {
    return project == ProjectKind::unity ? unity::is_ignored(path)
                                         : project == ProjectKind::godot && path_text(path.filename()).starts_with('.');
}

bool matches_option(const std::vector<std::string>& patterns, const Input& input) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return path_matches(pattern, path_text(input.relative)) ||
               (folded_name(pattern).find('/') != std::string::npos && path_matches(pattern, path_text(input.path)));
    });
}

/// The globs of a navcheck.toml count from its own folder, and one that names a folder covers all that is in it.
bool matches_key(const std::vector<std::string>& patterns, const Layer& top, const Input& input) {
    if (patterns.empty()) {
        return false;
    }
    for (fs::path path = path_from_text(path_from_folder_of(top.file, input.path)); path.has_relative_path();
         path = path.parent_path()) {
        if (std::ranges::any_of(patterns, [&](std::string_view pattern) {
                return path_matches(pattern.substr(0, pattern.size() - (pattern.ends_with('/') ? 1 : 0)),
                                    path_text(path));
            })) {
            return true;
        }
    }
    return false;
}

class FolderWalk {
public:
    FolderWalk(const fs::path& root, const Settings& settings)
        : settings_(settings), configurations_(settings.config), folders_{{{root, {}, true}, project_round(root)}} {}

    Inputs run() {
        // Links come last, so that a folder is listed under its own name and a loop ends at once.
        while (!folders_.empty() || !links_.empty()) {
            std::vector<Folder>& from = folders_.empty() ? links_ : folders_;
            const auto first =
                folders_.empty()
                    ? std::ranges::min_element(links_, {},
                                               [](const Folder& link) -> const fs::path& { return link.input.path; })
                    : from.end() - 1;
            Folder folder = std::move(*first);
            from.erase(first);
            list(std::move(folder));
        }
        std::ranges::sort(files_, {}, &Input::relative);
        return std::move(files_);
    }

private:
    struct Folder {
        Input input;
        ProjectKind project = ProjectKind::none;
        /// Of the navcheck.toml that holds for it. Null if there is none.
        const Layer* top = nullptr;
    };

    void list(Folder folder) {
        std::error_code error;
        const fs::path& path = folder.input.path;
        const fs::path real = fs::canonical(path, error);
        if (!error && !seen_.insert(real).second) {
            return;
        }
        if (const ProjectKind own = project_at(path); own != ProjectKind::none) {
            folder.project = own;
        }
        folder.top = settings_.no_config ? nullptr : configurations_.top_for(path);
        for (fs::directory_iterator entry{path, error}; !error && entry != fs::directory_iterator{};
             entry.increment(error)) {
            add(folder, *entry, {entry->path(), folder.input.relative / entry->path().filename(), true});
        }
        if (error) {
            folder.input.failure = Failure{FailureKind::io, "cannot list the folder: " + error.message()};
            files_.push_back(std::move(folder.input));
        }
    }

    [[nodiscard]] bool is_passed_over(const Folder& parent, const fs::path& folder) const {
        const std::string name = path_text(folder.filename());
        std::error_code ignored;
        // Godot's caches hold copies of its files, wherever they lie.
        return name == ".git" || name == ".godot" || name == ".import" || is_hidden_in(parent.project, folder) ||
               (parent.project == ProjectKind::godot && has_file(folder, ".gdignore")) ||
               (parent.project == ProjectKind::unity && unity::is_cache(folder)) ||
               (settings_.out_dir && fs::equivalent(folder, *settings_.out_dir, ignored));
    }

    void add(const Folder& folder, const fs::directory_entry& entry, Input input) {
        std::error_code ignored;
        if (matches_option(settings_.exclude, input) ||
            (folder.top != nullptr && matches_key(folder.top->exclude, *folder.top, input))) {
            return;
        }
        if (entry.is_directory(ignored)) {
            if (!is_passed_over(folder, input.path)) {
                (entry.is_symlink(ignored) ? links_ : folders_).push_back({std::move(input), folder.project});
            }
        } else if (takes(folder, entry, input)) {
            input.is_required = naming_of(input) == Configurations::Naming::plainly;
            if (entry.is_other(ignored)) {
                input.failure = Failure{.kind = FailureKind::io, .message = "not a regular file", .not_a_mesh = true};
            }
            files_.push_back(std::move(input));
        }
    }

    Configurations::Naming naming_of(const Input& input) {
        return settings_.no_config ? Configurations::Naming::none : configurations_.naming_of(input.path);
    }

    bool takes(const Folder& folder, const fs::directory_entry& entry, const Input& input) {
        if (!settings_.include.empty()) {
            return matches_option(settings_.include, input);
        }
        if (folder.top != nullptr && !folder.top->include.empty()) {
            return matches_key(folder.top->include, *folder.top, input);
        }
        std::optional<Format> format = format_of_extension(input.path);
        if (std::error_code ignored; !format && has_shared_extension(input.path) && entry.is_regular_file(ignored)) {
            format = format_of_shared_extension(input.path);
            files_.skipped += format ? 0U : 1U;
        }
        // A model that a route is required of is navigation, and the route would be lost in silence.
        const bool is_art = format && folder.project != ProjectKind::none &&
                            row_of(*format).kind == FileKind::level_export &&
                            naming_of(input) == Configurations::Naming::none;
        files_.passed_over += is_art ? 1U : 0U;
        const auto is_level = format ? row_of(*format).is_level : nullptr;
        return format && !is_art && !is_hidden_in(folder.project, input.path) &&
               (is_level == nullptr || is_level(input.path) || naming_of(input) == Configurations::Naming::plainly);
    }

    const Settings& settings_;
    Configurations configurations_;
    std::vector<Folder> folders_;
    std::vector<Folder> links_;
    Inputs files_;
    std::set<fs::path> seen_;
};

} // namespace

Inputs walk_folder(const std::filesystem::path& root, const Settings& settings) {
    return FolderWalk{root, settings}.run();
}

} // namespace navcheck::tool
