#include "pipeline/any_format.hpp"

#include <navcheck/load.hpp>
#include <navcheck/save.hpp>

#if defined(NAVCHECK_WITH_DETOUR)
#include <navcheck/detour.hpp>
#endif

#include "api/valid_view.hpp"
#include "ingest/companions.hpp"
#include "navmesh/left_behind.hpp"

namespace navcheck {

Result<Document> import_any_polygons([[maybe_unused]] Polygons&& polygons,
                                     [[maybe_unused]] const ImportOptions& options) {
#if defined(NAVCHECK_WITH_IMPORTERS)
    return import_polygons(std::move(polygons), options);
#else
    return Failure{FailureKind::unsupported, "this navcheck was built without the importers"};
#endif
}

Result<Document> read_any_format(const Source& source, std::optional<Format> format,
                                 [[maybe_unused]] const ImportOptions& options) {
    const Result<Format> chosen = format ? *format : detect_format(source);
    if (!chosen) {
        return chosen.failure();
    }
#if defined(NAVCHECK_WITH_IMPORTERS)
    if (is_level_export(*chosen)) {
        return import_level(source, *chosen, options);
    }
#endif
    return read_document(source, *chosen);
}

std::vector<std::filesystem::path> companions_of([[maybe_unused]] const Source& source,
                                                 [[maybe_unused]] std::optional<Format> format) {
#if defined(NAVCHECK_WITH_IMPORTERS)
    if (const Result<Format> chosen = format ? *format : detect_format(source)) {
        return companion_paths(source, *chosen);
    }
#endif
    return {};
}

Result<Encoded> encode_any_format(const Document& document, Format format,
                                  [[maybe_unused]] const ImportOptions& options) {
#if defined(NAVCHECK_WITH_DETOUR)
    if (format == Format::detour) {
        return guarded([&] {
            const Links links{document.mesh};
            Encoded encoded = value_or_refuse(write_detour(
                valid_view(document, links, format), value_or_refuse(locate_off_mesh_connections(document)),
                {options.placement.scale, options.placement.offset, options.agent_height, options.agent_radius,
                 options.max_step}));
            std::ranges::move(all_but_geometry_left_behind(document, "Detour", "offMeshConnections"),
                              std::back_inserter(encoded.notes));
            return encoded;
        });
    }
#endif
#if defined(NAVCHECK_WITH_IMPORTERS)
    if (format == Format::obj) {
        return write_obj(document, options.placement);
    }
#endif
    return encode(document, format);
}

} // namespace navcheck
