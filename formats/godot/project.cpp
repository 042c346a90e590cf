#include "formats/godot/project.hpp"
#include "base/numbers.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "formats/godot/uids.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck::godot {
namespace {

namespace fs = std::filesystem;

/// For a failure in another file than the input, whose lines a report cannot show.
void read_map_settings(const File& file, const Resource& section, MapSettings& settings) {
    const auto number = [&](std::string_view name, float usual) {
        const ValueId value =
            find_property(section.properties, fmt::format("{}/{}", settings.is_2d ? "2d" : "3d", name));
        const std::span<const double> numbers = file.numbers(value);
        if (value && (numbers.size() != 1 || !(std::abs(numbers[0]) < 1e9))) {
            refuse_at(file[value].offset, FailureKind::bad_value, "{} is not a number below a billion", name);
        }
        return value ? static_cast<float>(numbers[0]) : usual;
    };
    settings.cell_size = number("default_cell_size", settings.cell_size);
    settings.cell_height = number("default_cell_height", settings.cell_height);
    settings.cell_scale = number("merge_rasterizer_cell_scale", settings.cell_scale);
    settings.uses_margin = number("use_edge_connections", settings.uses_margin ? 1 : 0) != 0;
    settings.margin = number("default_edge_connection_margin", settings.margin);
    settings.link_radius = number("default_link_connection_radius", settings.link_radius);
}

std::vector<std::string> read_layer_names(const File& file, const Resource& section, int dimensions) {
    std::vector<std::string> names(32);
    for (std::size_t layer = 0; layer < names.size(); ++layer) {
        if (const ValueId name =
                find_property(section.properties, fmt::format("{}d_navigation/layer_{}", dimensions, layer + 1))) {
            names[layer] = file[name].text;
        }
    }
    return names;
}

/// A project of 4.5 is taken to run on 4.5.1 or later, which join as 4.6 does.
bool is_before_4_5(std::string_view feature) {
    const std::size_t point = feature.find('.');
    if (point == std::string_view::npos) {
        return false;
    }
    const std::optional<ParsedInteger> major = parse_integer(feature.substr(0, point));
    const std::optional<ParsedInteger> minor =
        parse_integer(feature.substr(point + 1, feature.find('.', point + 1) - point - 1));
    return major && minor && std::pair{major->value, minor->value} < std::pair{4, 5};
}

void read_settings(const Source& source, Project& project) {
    TextFile text = decode_text_file(source, SourceReader{source}.all());
    File file;
    file.content = std::move(text.content);
    finding_lines(text.source, [&] {
        parse_project(file);
        for (const Resource& section : file.resources) {
            if (section.type == "navigation") {
                read_map_settings(file, section, project.map_2d);
                read_map_settings(file, section, project.map_3d);
            }
            if (section.type == "layer_names") {
                project.layer_names = {read_layer_names(file, section, 2), read_layer_names(file, section, 3)};
            }
            for (const ValueId feature : file.items(find_property(section.properties, "config/features"))) {
                project.version = is_before_4_5(file[feature].text) ? Version::before_4_6 : project.version;
            }
        }
    });
}

} // namespace

Project::Project(const fs::path& folder, const std::optional<Source>& given) {
    std::error_code error;
    for (fs::path above = folder.empty() ? folder : fs::weakly_canonical(fs::absolute(folder, error), error);
         !above.empty() && file.empty(); above = above.has_relative_path() ? above.parent_path() : fs::path{}) {
        if (fs::is_regular_file(above / "project.godot", error)) {
            file = above / "project.godot";
        }
    }
    try {
        if (given || !file.empty()) {
            is_found = true;
            read_settings(given ? *given : value_or_refuse(Source::from_file(file)), *this);
        }
    } catch (const Refusal& refusal) {
        refuse_naming("project.godot", refusal.failure);
    }
}

std::string OpenFile::place_of(ValueId value) const {
    if (!file->text || !value) {
        return name;
    }
    Place place{.offset = (*file)[value].offset};
    find_lines(*file->text, {&place});
    return fmt::format("{}:{}", name, place.line);
}

void OpenFile::refuse_value(ValueId value, FailureKind kind, const std::string& message) const {
    if (!name.empty()) {
        refuse(kind, "{}: {}", place_of(value), message);
    }
    Failure failure{kind, message};
    if (file->text && value) {
        failure.place.offset = (*file)[value].offset;
        find_lines(*file->text, {&failure.place});
    }
    throw Refusal{std::move(failure)};
}

Library::Library(const Source& input, std::vector<fs::path>& tried, std::shared_ptr<detail::ProjectIndexes> indexes)
    : source_(input), tried_(tried),
      indexes_(indexes ? std::move(indexes) : std::make_shared<detail::ProjectIndexes>()),
      max_size_(std::max(default_max_size, input.size())),
      project_(real_folder_of(input), input.companion("project.godot")),
      root_(project_.file.empty() ? real_folder_of(input) : project_.file.parent_path()) {
    if (!project_.file.empty()) {
        tried_.push_back(project_.file);
    }
    std::error_code error;
    const fs::path path = input.has_folder() ? fs::canonical(input.path(), error) : fs::path{};
    input_ = &files_.emplace(path, OpenFile{read_file(input), {}, real_folder_of(input), input}).first->second;
}

std::optional<fs::path> Library::moved_file(const ExternalResource& resource, const fs::path& named) {
    const std::optional<Uid> uid = resource.uid ? resource.uid : uid_from_text(resource.path);
    // Mostly the path is right, and then the project need not be searched.
    if (!uid || project_.file.empty() ||
        (!uid_from_text(resource.path) &&
         (!is_godots_own(named) || (lies_in(root_, named) && uid_of_file(named) == uid)))) {
        return std::nullopt;
    }
    const std::map<Uid, fs::path>& files = indexes_->of<UidIndex>(root_).files;
    return files.contains(*uid) ? std::optional{files.at(*uid)} : std::nullopt;
}

Library::Found Library::open_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    if (error || !lies_in(root_, real)) {
        return {nullptr, project_.file.empty() ? "it is not below the input's folder, and there is no project.godot"
                                               : "it is outside the project"};
    }
    if (!is_godots_own(real)) {
        return {nullptr, "it is a model, or another file that Godot imports"};
    }
    if (files_.contains(real)) {
        return {&files_.at(real)};
    }
    if (const std::optional<Source> given = source_.companion(real.lexically_relative(root_))) {
        return add_file(real, *given);
    }
    tried_.push_back(real);
    if (!fs::is_regular_file(real, error)) {
        return {nullptr, "it is missing"};
    }
    return add_file(real, Source::from_file(real, max_size_));
}

Library::Found Library::add_file(const fs::path& path, const Result<Source>& source) {
    const fs::path in_project = root_.empty() ? path : path.lexically_relative(root_);
    const std::string name = "res://" + path_text(in_project);
    try {
        if (!files_.contains(path)) {
            const Source opened = value_or_refuse(Result<Source>{source});
            files_.emplace(path, OpenFile{read_file(opened), name, path.parent_path(), opened, in_project});
        }
        return {&files_.at(path)};
    } catch (const Refusal& refusal) {
        refuse_naming(name, refusal.failure);
    }
}

const Library::Found& Library::open(const OpenFile& from, const ExternalResource& resource) {
    const auto [entry, is_new] = found_.try_emplace(&resource);
    if (!is_new) {
        return entry->second;
    }
    constexpr std::string_view scheme = "res://";
    const bool is_from_root = resource.path.starts_with(scheme);
    const std::string_view path = resource.path.substr(is_from_root ? scheme.size() : 0);
    const fs::path named = (is_from_root ? root_ : from.folder) / path_from_text(path);
    const fs::path target =
        path.find('\0') == std::string_view::npos ? moved_file(resource, named).value_or(named) : named;
    const fs::path whole = target.lexically_normal();
    if (const std::optional<Source> given =
            source_.companion(root_.empty() ? whole : whole.lexically_relative(root_))) {
        entry->second = add_file(whole, *given);
    } else if (root_.empty() || path.find('\0') != std::string_view::npos) {
        entry->second.why_not =
            root_.empty() ? "the input is not a file, and so has no folder" : "it has no sound name";
    } else if (target == named && uid_from_text(resource.path)) {
        entry->second.why_not = "no file of the project has that uid";
    } else {
        entry->second = open_path(target);
    }
    return entry->second;
}

HeldResource Library::resolve(const HeldValue& reference) {
    if (!reference) {
        return {};
    }
    const OpenFile* holder = reference.holder;
    const Value& value = (*holder->file)[reference.value];
    std::optional<std::uint32_t> index =
        value.kind == Value::Kind::internal ? std::optional{value.first} : std::nullopt;
    if (value.kind == Value::Kind::external && value.first < holder->file->externals.size()) {
        const ExternalResource& external = holder->file->externals[value.first];
        const Found& found = open(*holder, external);
        if (found.file == nullptr) {
            return {.missing = fmt::format("{}, since {}", shorten(external.path), found.why_not)};
        }
        holder = found.file;
        index = holder->file->main_resource;
    }
    return {holder, index && *index < holder->file->resources.size() ? &holder->file->resources[*index] : nullptr};
}

} // namespace navcheck::godot
