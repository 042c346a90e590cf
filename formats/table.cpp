#include "formats/table.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/engines.hpp"
#include "formats/layers.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/seating.hpp"
#include "validate/check.hpp"
#include "validate/filters.hpp"

#include <navcheck/source.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace navcheck {

std::span<const FormatRow> format_rows() {
    static const std::array rows{xml_format(),   tok_format(),       navbin_format(), detour_format(),
                                 obj_format(),   gltf_format(),      lua_format(),    omesh_format(),
                                 faces_format(), milkshape_format(), godot_format(),  polyanya_format(),
                                 fbx_format(),   collada_format(),   stl_format(),    unity_format()};
    return rows;
}

namespace {

struct KnownExtension {
    Format format;
    std::string_view text;
};

std::string lower_case_name(const std::filesystem::path& path) {
    const std::u8string utf8 = path.filename().u8string();
    return to_lower(std::string{utf8.begin(), utf8.end()});
}

std::string_view first_extension(const FormatRow& row) {
    return row.extensions.substr(0, row.extensions.find(' '));
}

std::optional<KnownExtension> known_extension(const std::filesystem::path& path) {
    const std::string name = lower_case_name(path);
    for (const FormatRow& row : format_rows()) {
        for (std::string_view rest = row.extensions; !rest.empty();) {
            const std::string_view extension = rest.substr(0, rest.find(' '));
            if (name.ends_with(extension)) {
                return KnownExtension{row.format, extension};
            }
            rest = trim(rest.substr(extension.size()));
        }
    }
    return std::nullopt;
}

bool shares_extension(const FormatRow& row, const std::filesystem::path& path) {
    const std::string name = lower_case_name(path);
    const std::size_t point = name.rfind('.');
    return point != std::string::npos &&
           fmt::format("{} ", row.shared_extensions).find(name.substr(point) + " ") != std::string::npos;
}

/// Nothing if the options drop nothing that the document has.
std::optional<Document> without_what_is_dropped(const Document& document, const ImportOptions& options) {
    const auto has = [&](std::string_view section) { return bool{document.tree.child(ElementTree::root, section)}; };
    const bool loses_links = options.drop_links && (!document.links.empty() || has("offMeshConnections"));
    const bool loses_markers = options.drop_markers && (!document.markers.empty() || has("anchors"));
    if (!loses_links && !loses_markers) {
        return std::nullopt;
    }
    Document plain = document;
    if (loses_links) {
        remove_links(plain);
    }
    if (loses_markers) {
        remove_markers(plain);
    }
    return plain;
}

bool lacks_ground(const Document& document) {
    return document.polygons && document.mesh.face_count() == 0;
}

} // namespace

const FormatRow& row_of(Format format) {
    return format_rows()[static_cast<std::size_t>(format)];
}

Format tiled_format() {
    return std::ranges::find_if(format_rows(), &FormatRow::has_tiles)->format;
}

std::string_view to_string(Format format) {
    return row_of(format).name;
}

std::optional<Format> format_named(std::string_view name) {
    const auto found = std::ranges::find(format_rows(), name, &FormatRow::name);
    return found != format_rows().end() ? std::optional{found->format} : std::nullopt;
}

std::optional<Format> format_of_extension(const std::filesystem::path& path) {
    const std::optional<KnownExtension> known = known_extension(path);
    return known ? std::optional{known->format} : std::nullopt;
}

bool has_shared_extension(const std::filesystem::path& path) {
    return std::ranges::any_of(format_rows(), [&](const FormatRow& row) { return shares_extension(row, path); });
}

std::optional<Format> format_of_shared_extension(const std::filesystem::path& path) {
    const Result<Source> source = Source::from_file(path, UINT64_MAX);
    const Result<Format> format = source ? detect_format(*source) : source.failure();
    return format && shares_extension(row_of(*format), path) ? std::optional{*format} : std::nullopt;
}

std::optional<Format> format_to_write(const std::filesystem::path& path) {
    const std::string name = lower_case_name(path);
    for (const FormatRow& row : format_rows()) {
        if (row.is_written() && name.ends_with(first_extension(row))) {
            return row.format;
        }
    }
    const std::optional<Format> read = format_of_extension(path);
    return read && (!row_of(*read).is_written() || row_of(*read).writes_every_extension) ? read : std::nullopt;
}

std::filesystem::path with_extension_of(Format format, std::filesystem::path path) {
    if (const std::optional<KnownExtension> known = known_extension(path); known && known->text.rfind('.') != 0) {
        path.replace_extension();
    }
    return path.replace_extension(first_extension(row_of(format)));
}

std::optional<Failure> why_unwritable(Format format) {
    const FormatRow& row = row_of(format);
    if (row.write != nullptr) {
        return std::nullopt;
    }
    if (row.is_written()) {
        return Failure{FailureKind::unsupported,
                       fmt::format("writing {} needs a navcheck that was built with {}", row.name, row.writing_needs)};
    }
    std::vector<std::string_view> written;
    for (const FormatRow& other : format_rows()) {
        if (other.write != nullptr) {
            written.push_back(first_extension(other));
        }
    }
    return Failure{FailureKind::unsupported, fmt::format("{} can be read, but not written{}{}; navcheck writes {}",
                                                         row.name, row.why_not_written.empty() ? "" : ", since ",
                                                         row.why_not_written, fmt::join(written, ", "))};
}

std::vector<std::filesystem::path> companions_of(const std::filesystem::path& path, std::optional<Format> format,
                                                 std::uint64_t max_size, const SharedIndexes& indexes) {
    if (std::error_code error; !is_regular_file(path, error)) {
        return {};
    }
    const Result<Source> source = Source::from_file(path, max_size);
    const Result<Format> chosen = !source ? source.failure() : format ? *format : detect_format(*source);
    return chosen && row_of(*chosen).companions != nullptr ? row_of(*chosen).companions(*source, indexes)
                                                           : std::vector<std::filesystem::path>{};
}

void require_readable(Format format, Readable readable) {
    const FormatRow& row = row_of(format);
    if (row.kind == FileKind::level_export && readable == Readable::navigation_meshes) {
        refuse(FailureKind::unsupported, "this is a level export ({}); set the option level-exports to read it",
               row.name);
    }
    if (row.runs_code && readable != Readable::everything) {
        refuse(FailureKind::unsupported,
               "reading {} runs the file's code or another program; to allow that, set the option level-exports or, in "
               "C++, Readable::everything",
               row.name);
    }
}

SharedLevel level_of(Document file) {
    const Level::GroundMaker maker = lacks_ground(file) ? make_ground : nullptr;
    return std::make_shared<Level>(std::move(file), maker);
}

Document with_ground(Document file) {
    if (lacks_ground(file)) {
        return make_ground(file).document;
    }
    return file;
}

bool WriteJob::is_valid() const {
    return is_known_valid || first_errors(level).status == Status::valid;
}

void WriteJob::require_valid() const {
    if (const Report errors = is_known_valid ? Report{Status::valid} : first_errors(level);
        errors.status != Status::valid) {
        refuse(FailureKind::unsupported, "{} holds only valid meshes, and {}", to_string(format),
               errors.findings.front().message);
    }
}

Result<Written> write_level(const WriteJob& job) {
    if (std::optional<Failure> failure = why_unwritable(job.format)) {
        return *std::move(failure);
    }
    Result<Written> written = guarded([&] {
        require_one_agent_type(job.level.file(), "an output holds the mesh of one");
        std::optional<Level> of_agent;
        if (job.options.drop_layers && has_layers(job.document())) {
            job.require_valid();
            of_agent.emplace(ground_of_agent(job.level, job.filter).first);
        }
        const Level& level = of_agent ? *of_agent : job.level;
        const std::optional<Document> plain = without_what_is_dropped(level.ground(), job.options);
        const Level view = Level::viewing(plain ? *plain : level.ground(), plain ? &level.twins() : nullptr);
        const WriteJob own{plain ? view : level,
                           job.format,
                           job.options,
                           job.is_known_valid && !of_agent,
                           job.extension,
                           job.named_places,
                           job.keeps_polygons && !of_agent,
                           job.filter};
        Written made = row_of(job.format).write(own);
        judge_layers(own, made);
        return made;
    });
    if (written) {
        return written;
    }
    Failure failure = written.failure();
    Remark remark{.message = failure.message, .place = failure.place};
    locate(job.level.known(), std::array{&remark});
    failure.place = remark.place;
    failure.message = std::move(remark.message);
    return failure;
}

Result<Encoded> encode_level(const WriteJob& job) {
    Result<Written> written = write_level(job);
    if (!written) {
        return written.failure();
    }
    std::ranges::move(written->left_behind, std::back_inserter(written->notes));
    return Encoded{std::move(written->bytes), std::move(written->notes)};
}

} // namespace navcheck
