#pragma once

#include "formats/projects.hpp"
#include "navmesh/level.hpp"

#include <navcheck/document.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

#include <initializer_list>
#include <span>
#include <string_view>

namespace navcheck {

// What a format tells the rest of the library about itself. Its functions report bad input with refuse().

/// What speaks for a format, from the weakest to the strongest. The format with the strongest is taken.
enum class Evidence : std::uint8_t {
    ruled_out,         ///< even if the file has the format's extension
    none,              ///< which counts as `extension` if the file has it
    extension,         ///< and nothing else
    first_word,        ///< the text starts with one of the format's statements
    telling_extension, ///< an extension that is surer than any first word
    opening,           ///< the text starts as only this format can
    layout,            ///< the bytes are laid out as this format's are
    magic,             ///< a signature
};

/// The start of a file whose format is sought.
struct Sample {
    explicit Sample(const Source& source);

    std::string head;
    /// As ASCII, from the first statement on, however long the comments before that are.
    std::string text;
    /// In lower case.
    std::string first_word;
    std::uint64_t size;
    bool has_extension;
    /// The format of the extension.
    std::optional<Format> named;

    [[nodiscard]] bool starts_with_one_of(std::initializer_list<std::string_view> words) const;
    /// Other programs use the extensions of the text formats for binary files. A run of zeros is damage instead.
    [[nodiscard]] bool is_other_binary() const;
    /// The first word is followed by a colon.
    [[nodiscard]] bool starts_with_label() const { return text.substr(first_word.size()).starts_with(':'); }
};

inline Evidence first_word_if(bool holds) {
    return holds ? Evidence::first_word : Evidence::none;
}

struct ReadJob {
    /// One file or, for a format that has tiles, any number that together are one map.
    std::span<const Source> sources;
    Format format;
    const ImportOptions& options;

    [[nodiscard]] const Source& source() const { return sources.front(); }
};

struct WriteJob {
    const Level& level;
    Format format;
    const ImportOptions& options;
    /// The level has passed PathEngine's gates, so that a writer need not check it again.
    bool is_known_valid = false;
    /// Of the output, in lower case and with its point. It is empty if the output has no name.
    std::string_view extension{};
    /// The places that required routes name. They are written as markers, whatever else they are.
    std::span<const std::string> named_places{};
    /// The level is an engine's mended file, so its polygons are to stay as they are wherever the format allows.
    bool keeps_polygons = false;
    /// The agent for whom no ground may open.
    FilterOptions filter{};

    [[nodiscard]] const Document& document() const { return level.ground(); }
    [[nodiscard]] bool is_valid() const;
    /// For a format that holds only valid meshes: refuses any other.
    void require_valid() const;
};

struct Written {
    std::string bytes;
    /// What does not fit the format and changes no route, each as a sentence.
    std::vector<Message> left_behind{};
    /// What else differs from the level.
    std::vector<Message> notes{};
    /// Reads the bytes so that they lie where the level does. Without it, the job's placement does that.
    std::function<Document(const Source&)> read_back{};
    /// If the file keeps the layers, those that its engine's own agent uses.
    std::optional<std::uint32_t> usual_layers{};
    bool keeps_maps = false;

    void leave_behind(const std::vector<Message>& more) {
        left_behind.insert(left_behind.end(), more.begin(), more.end());
    }
};

enum class FileKind : std::uint8_t {
    ground_mesh,  ///< PathEngine's integer triangles, or our own copy of them
    engine_mesh,  ///< another engine's polygons, from which the ground is made when it is needed
    level_export, ///< an editor's geometry
};

struct FormatRow {
    Format format;
    std::string_view name;
    /// With blanks between them. It is written under the first.
    std::string_view extensions;
    FileKind kind;
    Evidence (*recognise)(const Sample& sample);
    /// For an engine's mesh, the document has polygons and no ground.
    Document (*read)(const ReadJob& job);
    /// Null if it cannot be written, or this build cannot write it.
    Written (*write)(const WriteJob& job) = nullptr;
    /// If this build cannot write it, the CMake option that would let it.
    std::string_view writing_needs{};
    /// The end of a sentence, if that is a choice that needs a reason.
    std::string_view why_not_written{};
    /// The other files that reading a file opens, or would if they were there. Null if it can name none.
    std::vector<std::filesystem::path> (*companions)(const Source& source, const SharedIndexes& indexes) = nullptr;
    /// The engine that loads it, if that is not PathEngine.
    const EngineProfile& (*engine)() = nullptr;
    /// Those that it shares with all kinds of other files, so that in a folder only the content counts.
    std::string_view shared_extensions{};
    /// Whether a folder yields a file that has one of its extensions. Null if it yields all.
    bool (*is_level)(const std::filesystem::path& file) = nullptr;
    /// Whether a scene that uses this file lays links on it, so that its own islands mean nothing. Null for never.
    bool (*is_linked_by_scenes)(const std::filesystem::path& file) = nullptr;
    /// The format itself says that its unit is the metre.
    bool is_in_metres = false;
    /// Reading it runs the file's own code, or another program.
    bool runs_code = false;
    /// Writing it keeps all that was read from it, so a file may be written over.
    bool is_lossless = false;
    /// A written file holds links. For Godot that is only a scene.
    bool holds_links = false;
    /// A map may be in several files, and writing takes a size of tile and records the agent.
    bool has_tiles = false;
    /// `--object` and `--skip-object` choose among its parts.
    bool has_objects = false;
    /// The writer makes what any of its extensions stands for, and not only the first.
    bool writes_every_extension = false;
    /// What a file that passes should still be told of, when no engine was chosen. Empty if there is nothing.
    Message (*advice)(const Document& file) = nullptr;

    [[nodiscard]] bool is_written() const { return write != nullptr || !writing_needs.empty(); }
};

} // namespace navcheck
