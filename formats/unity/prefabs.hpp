#pragma once

#include "formats/unity/objects.hpp"
#include "formats/unity/project.hpp"

namespace navcheck::unity {

/// A prefab of which only the root is known.
struct UnreadPrefab {
    /// Its path, or else its guid.
    std::string name;
    /// The end of a sentence. It is empty for a model, which holds no navigation.
    std::string why{};
    /// Of its first instance in the input.
    std::uint64_t offset = 0;
    std::size_t instances = 0;
};

/// A file's objects, with those of its prefab instances as their overrides leave them.
struct ExpandedObjects {
    std::vector<Object> objects;
    /// By their guids.
    std::map<std::string_view, UnreadPrefab> unread;
};

inline constexpr std::size_t deepest_prefab = 64;

/// The result points into `texts`. Refuses a prefab that is damaged, since what it holds would be missed in silence.
ExpandedObjects expand_prefabs(const File& input, Project& project, TextPool& texts);

} // namespace navcheck::unity
