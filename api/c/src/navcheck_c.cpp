#include <navcheck/navcheck.h>

#include <navcheck/run.hpp>
#include <navcheck/source_layout.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/platform.hpp"
#include "navmesh/refusal.hpp"
#include "pipeline/any_format.hpp"
#include "pipeline/option_values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

using namespace navcheck;

struct navcheck_options {
    RunSettings settings{.task = Task::load, .level_exports = false};
    std::string error;
    std::map<std::string, std::string> companions;
};

struct navcheck_level {
    Outcome outcome;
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
    for (const Finding& finding : level.outcome.report.findings) {
        level.lists[NAVCHECK_FINDINGS].push_back(to_c(finding, finding.rule, finding.severity));
    }
    for (const Hint& hint : level.outcome.report.hints) {
        level.lists[NAVCHECK_HINTS].push_back(to_c(hint.id.c_str(), hint.message));
    }
    for (const Change& change : level.outcome.changes) {
        level.lists[NAVCHECK_CHANGES].push_back(to_c(change, change.action, Severity::note));
    }
    for (const Change& refusal : level.outcome.refusals) {
        level.lists[NAVCHECK_REFUSALS].push_back(to_c(refusal, refusal.action, Severity::error));
    }
    for (const std::string& note : level.outcome.notes) {
        level.lists[NAVCHECK_NOTES].push_back(to_c("import", note));
    }
}

/// `make` takes the settings and returns an outcome, or refuses.
template <class Make>
navcheck_level* new_level(const navcheck_options* options, Make make) noexcept {
    try {
        auto level = std::make_unique<navcheck_level>();
        if (Result<Outcome> made = guarded([&] { return make(or_defaults(options).settings); })) {
            level->outcome = std::move(*made);
        } else {
            level->outcome.add_failure(made.failure());
        }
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

HalfEdgeMesh mesh_of(const navcheck_level* level) {
    return level != nullptr ? level->outcome.mesh() : HalfEdgeMesh{};
}

template <class IdType>
const std::uint32_t* as_indices(std::span<const IdType> ids) {
    return ids.empty() ? nullptr : reinterpret_cast<const std::uint32_t*>(ids.data());
}

Source with_companions(Source source, const navcheck_options* options) {
    for (const auto& [name, bytes] : or_defaults(options).companions) {
        source = source.with_companion(path_from_text(name), bytes);
    }
    return source;
}

int copy_source_numbers(const navcheck_level* level, std::vector<std::uint32_t> SourceNumbers::*list,
                        std::uint32_t* numbers) noexcept try {
    if (mesh_of(level).face_count() != 0 && numbers != nullptr) {
        std::ranges::copy(source_numbers(*level->outcome.document()).*list, numbers);
    }
    return 1;
} catch (...) {
    return 0;
}

std::string save_or_refuse(const navcheck_level* level, const char* path, const RunSettings& settings) {
    require_given(level != nullptr && path != nullptr);
    const Encoded encoded = value_or_refuse(save_outcome(level->outcome, path_from_text(path), settings));
    return fmt::format("{}", fmt::join(encoded.notes, "; "));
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
    const Result<RunSettings> changed = guarded([&] {
        RunSettings settings = options->settings;
        if (std::string_view{name} == "level-exports") {
            settings.level_exports = flag_value(value);
        } else if (std::string_view{name} == "max-findings") {
            settings.validation.max_findings = whole_value(value, 0, UINT32_MAX);
        } else if (std::string_view{name} == "fail-on") {
            refuse(FailureKind::bad_value, "fail-on sets an exit code, and a level has none");
        } else if (const std::optional<Failure> failure = set_option(settings, name, value)) {
            throw Refusal{*failure};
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

const char* navcheck_options_add_companion(navcheck_options* options, const char* name, const void* bytes,
                                           size_t size) try {
    if (options == nullptr || name == nullptr || (bytes == nullptr && size != 0)) {
        return "an argument is NULL";
    }
    options->companions[name] = size == 0 ? std::string{} : std::string{static_cast<const char*>(bytes), size};
    return nullptr;
} catch (...) {
    return "out of memory";
}

navcheck_level* navcheck_load_file(const char* path, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given(path != nullptr);
        return run(
            with_companions(value_or_refuse(Source::from_file(path_from_text(path), settings.max_size)), options),
            settings);
    });
}

navcheck_level* navcheck_load_bytes(const void* bytes, size_t size, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given((bytes != nullptr || size == 0) && size <= settings.max_size);
        // A copy, so that a later repair can still give lines.
        return run(with_companions(Source::from_string(size == 0 ? std::string{}
                                                                 : std::string{static_cast<const char*>(bytes), size}),
                                   options),
                   settings);
    });
}

navcheck_level* navcheck_load_arrays(const navcheck_vertex* vertices, size_t vertex_count, const uint32_t* corners,
                                     const uint32_t* connections, size_t face_count, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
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
        return run(std::move(document), settings);
    });
}

navcheck_level* navcheck_import_triangles(const float* positions, size_t position_count, const uint32_t* indices,
                                          size_t triangle_count, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given((positions != nullptr || position_count == 0) && (indices != nullptr || triangle_count == 0) &&
                      std::max(position_count, triangle_count) <= max_mesh_elements);
        Polygons polygons{.indices = {indices, indices + 3 * triangle_count}};
        for (std::size_t at = 0; at < 3 * position_count; at += 3) {
            polygons.positions.push_back({positions[at], positions[at + 1], positions[at + 2]});
        }
        return run(import_any_polygons(std::move(polygons), settings.import), settings);
    });
}

navcheck_level* navcheck_repair(const navcheck_level* level, const navcheck_options* options) {
    return new_level(options, [&](RunSettings settings) {
        settings.task = Task::repair;
        return level != nullptr ? run_again(level->outcome, settings) : run_again({}, settings);
    });
}

void navcheck_level_free(navcheck_level* level) {
    delete level;
}

navcheck_status navcheck_level_status(const navcheck_level* level) {
    return level == nullptr                   ? NAVCHECK_UNREADABLE
           : !level->outcome.refusals.empty() ? NAVCHECK_INVALID
                                              : static_cast<navcheck_status>(level->outcome.report.status);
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
    return level != nullptr ? as_indices<FaceId>(level->outcome.source_faces) : nullptr;
}

int navcheck_copy_source_polygons(const navcheck_level* level, uint32_t* polygons) {
    return copy_source_numbers(level, &SourceNumbers::polygons, polygons);
}

int navcheck_copy_source_vertices(const navcheck_level* level, uint32_t* vertices) {
    return copy_source_numbers(level, &SourceNumbers::vertices, vertices);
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
