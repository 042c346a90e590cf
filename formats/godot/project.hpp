#pragma once

#include "formats/godot/godot_file.hpp"
#include "formats/godot/space.hpp"
#include "formats/projects.hpp"

#include <map>

namespace navcheck::godot {

/// What the nearest project.godot at or above a folder says, or else Godot's defaults.
struct Project {
    /// An empty folder has none. One that is given is read in its place.
    explicit Project(const std::filesystem::path& folder, const std::optional<Source>& given = {});

    bool is_found = false;
    /// Empty if there is none on disk.
    std::filesystem::path file;
    Version version = Version::from_4_6;
    MapSettings map_2d{.is_2d = true};
    MapSettings map_3d{};
    /// For 2D and for 3D, the names of the navigation layers from the first on.
    std::array<std::vector<std::string>, 2> layer_names{};
};

/// A file that has been read, with the way to those that it names.
struct OpenFile {
    std::unique_ptr<File> file;
    /// As messages give it; empty for the input.
    std::string name;
    std::filesystem::path folder;
    Source source;
    std::filesystem::path path_in_project{};

    /// Refuses with a value's place: its line in the input, or else this file's name and that line in words.
    [[noreturn]] void refuse_value(ValueId value, FailureKind kind, const std::string& message) const;
    /// "NAME:LINE", or the name alone for a binary file.
    [[nodiscard]] std::string place_of(ValueId value) const;
};

/// A value, and the file that has it.
struct HeldValue {
    const OpenFile* holder = nullptr;
    ValueId value{};

    /// False if there is none, or it is null.
    explicit operator bool() const {
        return holder != nullptr && value && (*holder->file)[value].kind != Value::Kind::other;
    }
    [[nodiscard]] std::span<const double> numbers() const {
        return holder != nullptr ? holder->file->numbers(value) : std::span<const double>{};
    }
    [[nodiscard]] double number_or(double usual) const { return numbers().empty() ? usual : numbers().front(); }
};

/// A resource, and the file that has it.
struct HeldResource {
    const OpenFile* holder = nullptr;
    const Resource* resource = nullptr;
    /// If there is none because its file cannot be read: "PATH, since it is ...".
    std::string missing{};

    [[nodiscard]] HeldValue operator[](std::string_view name) const {
        return {holder, find_property(resource->properties, name)};
    }
};

/// Opens the files that an input names, each once, and none outside its project or, without one, its folder.
class Library {
public:
    /// Adds each path that it tries to `tried`.
    Library(const Source& input, std::vector<std::filesystem::path>& tried,
            std::shared_ptr<detail::ProjectIndexes> indexes = {});

    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const OpenFile& input() const { return *input_; }

    struct Found {
        const OpenFile* file = nullptr;
        /// If there is none, the reason: "it is ...".
        std::string why_not{};
    };
    /// A file that is there and damaged is refused, since what it holds would be missed in silence.
    const Found& open(const OpenFile& from, const ExternalResource& resource);
    /// What a reference names. It has no resource if the value is none, or names nothing that its file declares.
    HeldResource resolve(const HeldValue& reference);

private:
    /// Where a reference leads by its uid, if that is known and not where its path does.
    std::optional<std::filesystem::path> moved_file(const ExternalResource& resource,
                                                    const std::filesystem::path& named);
    Found open_path(const std::filesystem::path& path);

    Found add_file(const std::filesystem::path& path, const Result<Source>& source);

    const Source& source_;
    std::vector<std::filesystem::path>& tried_;
    std::shared_ptr<detail::ProjectIndexes> indexes_;
    std::uint64_t max_size_;
    Project project_;
    std::filesystem::path root_;
    const OpenFile* input_ = nullptr;
    std::map<std::filesystem::path, OpenFile> files_;
    std::map<const ExternalResource*, Found> found_;
};

} // namespace navcheck::godot
