#pragma once

#include "formats/projects.hpp"

#include <navcheck/document.hpp>

namespace navcheck::unity {

bool is_project(const std::filesystem::path& folder);
/// Whether the editor passes over a file or a folder for its name.
bool is_ignored(const std::filesystem::path& path);
/// Whether a folder is one of those at the top of a project that the editor or a build fills.
bool is_cache(const std::filesystem::path& folder);
/// Whether a file has a name that Unity gives to a bake.
bool is_named_as_a_bake(const std::filesystem::path& file);

/// What ProjectSettings/NavMeshAreas.asset says, or else Unity's defaults.
struct ProjectSettings {
    std::vector<std::string> area_names{"Walkable", "Not Walkable", "Jump"};
    std::vector<AgentType> agent_types{};
    bool is_found = false;
};

/// The paths of a project's files from its folder, by their guids.
struct GuidIndex {
    GuidIndex() = default;
    explicit GuidIndex(const std::filesystem::path& root);
    /// `name` is that of the .meta file.
    void add(const std::filesystem::path& name, const Source& meta);

    std::map<std::string, std::filesystem::path, std::less<>> files;
    /// The bakes that have no .meta file, or one that gives no guid.
    std::vector<std::filesystem::path> orphans;
};

/// The project that an input lies in. It opens no file outside that.
class Project {
public:
    /// Adds each path that it tries to `tried`.
    Project(const Source& input, SharedIndexes indexes, std::vector<std::filesystem::path>& tried);

    /// If they cannot be read, a note says so.
    [[nodiscard]] ProjectSettings settings(std::vector<Message>& notes) const;

    struct Found {
        /// From the project's folder. Empty if no .meta file has the guid.
        std::filesystem::path name{};
        std::optional<Source> source{};
        /// If there is no source: the end of a sentence, with the cure.
        std::string why_not{};
    };
    Found find(std::string_view guid);
    /// What may be the cause, if the guid of a bake is not found. It may be empty.
    [[nodiscard]] std::string orphan_hint() const;

private:
    [[nodiscard]] Found open(const std::filesystem::path& name) const;

    const Source& input_;
    SharedIndexes indexes_;
    std::vector<std::filesystem::path>& tried_;
    /// Without a project, the input's own folder. Empty if it has none.
    std::filesystem::path root_;
    /// Of the files that were given with the input.
    std::optional<GuidIndex> given_;
};

} // namespace navcheck::unity
