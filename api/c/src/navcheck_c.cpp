#include <navcheck/navcheck.h>

#include <navcheck/load.hpp>
#include <navcheck/repair.hpp>
#include <navcheck/write_file.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/platform.hpp"
#include "navmesh/refusal.hpp"
#include "pipeline/any_format.hpp"
#include "pipeline/mesh_options.hpp"

#include <algorithm>
#include <cmath>

using namespace navcheck;

struct navcheck_options {
    MeshSettings settings;
    bool level_exports = false;
    std::string error;
};

struct navcheck_level {
    explicit navcheck_level(Loaded outcome) : loaded(std::move(outcome)) {}

    Loaded loaded;
    /// Without its document, which `loaded` has.
    RepairResult repair;
    std::array<std::vector<navcheck_remark>, 5> lists;
};

namespace {

static_assert(sizeof(navcheck_vertex) == sizeof(Vertex) && sizeof(HalfEdgeId) == sizeof(std::uint32_t));

const navcheck_options& or_defaults(const navcheck_options* options) {
    static const navcheck_options defaults;
    return options != nullptr ? *options : defaults;
}

navcheck_remark to_c(const Remark& remark, const std::string& name, Severity severity) {
    const Point at = remark.position.value_or(Point{NAN, NAN, NAN});
    return {name.c_str(),
            remark.message.c_str(),
            remark.detail.c_str(),
            remark.place.part.c_str(),
            static_cast<std::int32_t>(severity),
            remark.subject.face.index(),
            remark.subject.edge.value_or(NAVCHECK_NONE),
            remark.subject.vertex.index(),
            remark.place.line,
            remark.place.column,
            remark.place.offset ? static_cast<std::int64_t>(*remark.place.offset) : -1,
            {at.x, at.y, at.z}};
}

navcheck_remark to_c(const char* name, const std::string& message) {
    return {name, message.c_str(), "", "", NAVCHECK_NOTE, NAVCHECK_NONE, NAVCHECK_NONE, NAVCHECK_NONE, 0, 0,
            -1,   {NAN, NAN, NAN}};
}

void fill_lists(navcheck_level& level) {
    for (const Finding& finding : level.loaded.report().findings) {
        level.lists[NAVCHECK_FINDINGS].push_back(to_c(finding, finding.rule, finding.severity));
    }
    for (const Hint& hint : level.loaded.report().hints) {
        level.lists[NAVCHECK_HINTS].push_back(to_c(hint.id.c_str(), hint.message));
    }
    for (const Change& change : level.repair.changes) {
        level.lists[NAVCHECK_CHANGES].push_back(to_c(change, change.action, Severity::note));
    }
    for (const Change& refusal : level.repair.refusals) {
        level.lists[NAVCHECK_REFUSALS].push_back(to_c(refusal, refusal.action, Severity::error));
    }
    if (const Document* const document = level.loaded.document(); document != nullptr && document->import_record) {
        for (const std::string& note : document->import_record->notes) {
            level.lists[NAVCHECK_NOTES].push_back(to_c("import", note));
        }
    }
}

/// `make` returns a document or refuses, and may fill in a repair.
template <class Make>
navcheck_level* new_level(const navcheck_options* options, Make make) noexcept {
    try {
        const MeshSettings& settings = or_defaults(options).settings;
        RepairResult repair;
        Result<Document> document = guarded([&] { return make(settings, repair); });
        auto level = std::make_unique<navcheck_level>(document ? load(std::move(*document), settings.validation)
                                                               : Loaded{document.failure()});
        level->repair = std::move(repair);
        fill_lists(*level);
        return level.release();
    } catch (...) {
        return nullptr;
    }
}

void require_given(bool given) {
    if (!given) {
        refuse(FailureKind::bad_value, "an argument is NULL, or is larger than its limit");
    }
}

Document read_allowed(const Source& source, const navcheck_options& options) {
    const Format format = options.settings.from ? *options.settings.from : value_or_refuse(detect_format(source));
    if (is_level_export(format) && !options.level_exports) {
        refuse(FailureKind::unsupported, "this is a level export ({}); set the option level-exports to read it",
               to_string(format));
    }
    return value_or_refuse(read_any_format(source, format, options.settings.import));
}

HalfEdgeMesh mesh_of(const navcheck_level* level) {
    return level != nullptr && level->repair.refusals.empty() ? level->loaded.mesh() : HalfEdgeMesh{};
}

template <class IdType>
const std::uint32_t* as_indices(std::span<const IdType> ids) {
    return ids.empty() ? nullptr : reinterpret_cast<const std::uint32_t*>(ids.data());
}

std::string save_or_refuse(const navcheck_level* level, const char* path, const MeshSettings& settings) {
    require_given(path != nullptr);
    const std::optional<Format> format = settings.to ? settings.to : format_of_extension(path_from_text(path));
    if (mesh_of(level).face_count() == 0 || !format) {
        refuse(FailureKind::unsupported, "{}",
               format ? "the level is not valid" : "the extension names no format; set the option to");
    }
    const Encoded encoded = value_or_refuse(encode_any_format(*level->loaded.document(), *format, settings.import));
    if (const std::optional<Failure> failure = write_file(path_from_text(path), encoded.bytes)) {
        throw Refusal{*failure};
    }
    std::string notes;
    for (const std::string& note : encoded.notes) {
        notes += (notes.empty() ? "" : "; ") + note;
    }
    return notes;
}

} // namespace

const char* navcheck_version() {
    return NAVCHECK_VERSION;
}

navcheck_options* navcheck_options_new() try { return new navcheck_options; } catch (...) {
    return nullptr;
}

void navcheck_options_free(navcheck_options* options) {
    delete options;
}

const char* navcheck_options_set(navcheck_options* options, const char* name, const char* value) try {
    if (options == nullptr || name == nullptr || value == nullptr) {
        return "an argument is NULL";
    }
    const Result<MeshSettings> changed = guarded([&] {
        MeshSettings settings = options->settings;
        const auto option = std::ranges::find(mesh_options(), name, &MeshOption::name);
        if (option != mesh_options().end()) {
            option->apply(settings, value);
        } else if (std::string_view{name} == "level-exports") {
            options->level_exports = flag_value(value);
        } else if (std::string_view{name} == "max-findings") {
            settings.validation.max_findings = whole_value(value, 0, UINT32_MAX);
        } else {
            refuse(FailureKind::bad_value, "there is no option {}", in_quotes(name));
        }
        return settings;
    });
    if (changed) {
        options->settings = *changed;
    }
    return changed ? nullptr : (options->error = changed.failure().message).c_str();
} catch (...) {
    return "out of memory";
}

navcheck_level* navcheck_load_file(const char* path, const navcheck_options* options) {
    return new_level(options, [&](const MeshSettings& settings, RepairResult&) {
        require_given(path != nullptr);
        return read_allowed(value_or_refuse(Source::from_file(path_from_text(path), settings.max_size)),
                            or_defaults(options));
    });
}

navcheck_level* navcheck_load_bytes(const void* bytes, size_t size, const navcheck_options* options) {
    return new_level(options, [&](const MeshSettings& settings, RepairResult&) {
        require_given((bytes != nullptr || size == 0) && size <= settings.max_size);
        // A copy, so that a later repair can still give lines.
        return read_allowed(
            Source::from_string(size == 0 ? std::string{} : std::string{static_cast<const char*>(bytes), size}),
            or_defaults(options));
    });
}

navcheck_level* navcheck_load_arrays(const navcheck_vertex* vertices, size_t vertex_count, const uint32_t* corners,
                                     const uint32_t* connections, size_t face_count, const navcheck_options* options) {
    return new_level(options, [&](const MeshSettings&, RepairResult&) {
        require_given((vertices != nullptr || vertex_count == 0) && (corners != nullptr || face_count == 0) &&
                      std::max(vertex_count, face_count) <= max_mesh_elements);
        Document document;
        for (const navcheck_vertex& vertex : std::span{vertices, vertex_count}) {
            document.mesh.add_vertex({vertex.x, vertex.y, vertex.z});
        }
        for (std::size_t face = 0; face < face_count; ++face) {
            for (const HalfEdgeId edge : half_edges(document.mesh.add_face({}))) {
                document.mesh.set_start(edge, VertexId{corners[edge.index()]});
                document.mesh.set_connection(edge,
                                             connections != nullptr ? FaceId{connections[edge.index()]} : FaceId{});
            }
        }
        return document;
    });
}

navcheck_level* navcheck_import_triangles(const float* positions, size_t position_count, const uint32_t* indices,
                                          size_t triangle_count, const navcheck_options* options) {
    return new_level(options, [&](const MeshSettings& settings, RepairResult&) {
        require_given((positions != nullptr || position_count == 0) && (indices != nullptr || triangle_count == 0) &&
                      std::max(position_count, triangle_count) <= max_mesh_elements);
        Polygons polygons{.indices = {indices, indices + 3 * triangle_count}};
        for (std::size_t at = 0; at < 3 * position_count; at += 3) {
            polygons.positions.push_back({positions[at], positions[at + 1], positions[at + 2]});
        }
        return value_or_refuse(import_any_polygons(std::move(polygons), settings.import));
    });
}

navcheck_level* navcheck_repair(const navcheck_level* level, const navcheck_options* options) {
    return new_level(options, [&](const MeshSettings& settings, RepairResult& result) {
        if (level == nullptr || level->loaded.document() == nullptr) {
            refuse(FailureKind::structure, "a level that could not be read cannot be repaired");
        }
        result = repair(*level->loaded.document(), {settings.validation, settings.join, settings.drop_sections});
        if (result.report.status == Status::unreadable) {
            throw std::bad_alloc{};
        }
        std::optional<Document> repaired = std::exchange(result.document, std::nullopt);
        return repaired ? std::move(*repaired) : Document{*level->loaded.document()};
    });
}

void navcheck_level_free(navcheck_level* level) {
    delete level;
}

navcheck_status navcheck_level_status(const navcheck_level* level) {
    return level == nullptr                  ? NAVCHECK_UNREADABLE
           : !level->repair.refusals.empty() ? NAVCHECK_INVALID
                                             : static_cast<navcheck_status>(level->loaded.report().status);
}

size_t navcheck_remark_count(const navcheck_level* level, navcheck_list list) {
    return level != nullptr && static_cast<std::size_t>(list) < level->lists.size() ? level->lists[list].size() : 0;
}

const navcheck_remark* navcheck_remark_at(const navcheck_level* level, navcheck_list list, size_t index) {
    return index < navcheck_remark_count(level, list) ? &level->lists[list][index] : nullptr;
}

size_t navcheck_vertex_count(const navcheck_level* level) {
    return mesh_of(level).vertex_count();
}

size_t navcheck_face_count(const navcheck_level* level) {
    return mesh_of(level).face_count();
}

const navcheck_vertex* navcheck_vertices(const navcheck_level* level) {
    return reinterpret_cast<const navcheck_vertex*>(mesh_of(level).arrays().vertices.data());
}

const uint32_t* navcheck_corners(const navcheck_level* level) {
    return as_indices(mesh_of(level).arrays().corners);
}

const uint32_t* navcheck_twins(const navcheck_level* level) {
    return as_indices(mesh_of(level).arrays().twins);
}

const uint32_t* navcheck_source_faces(const navcheck_level* level) {
    return level != nullptr ? as_indices<FaceId>(level->repair.source_faces) : nullptr;
}

void navcheck_copy_corner_heights(const navcheck_level* level, float* heights) {
    if (const HalfEdgeMesh mesh = mesh_of(level); heights != nullptr) {
        std::ranges::transform(mesh.half_edge_ids(), heights, [&](HalfEdgeId edge) { return mesh.corner(edge).z; });
    }
}

void navcheck_copy_attribute(const navcheck_level* level, navcheck_attribute attribute, int32_t absent,
                             int32_t* values) {
    if (const HalfEdgeMesh mesh = mesh_of(level);
        values != nullptr && static_cast<std::size_t>(attribute) < face_attributes.size()) {
        std::ranges::transform(mesh.face_ids(), values, [&](FaceId face) {
            return mesh.attribute(face, face_attributes[attribute]).value_or(absent);
        });
    }
}

int navcheck_save(const navcheck_level* level, const char* path, const navcheck_options* options, char* message,
                  size_t message_size) {
    const auto tell = [&](std::string_view text) {
        if (message != nullptr && message_size > 0) {
            message[text.copy(message, character_start(text, std::min(text.size(), message_size - 1)))] = '\0';
        }
    };
    try {
        const Result<std::string> saved =
            guarded([&] { return save_or_refuse(level, path, or_defaults(options).settings); });
        tell(saved ? *saved : saved.failure().message);
        return saved ? 1 : 0;
    } catch (...) {
        tell("the file could not be written");
        return 0;
    }
}
