#include "pipeline/any_format.hpp"

#include "api/format_code.hpp"
#include "engines/stages.hpp"

#if defined(NAVCHECK_WITH_IMPORTERS)
#include <navcheck/import.hpp>

#include "ingest/companions.hpp"
#endif

namespace navcheck {
namespace {

#define NAVCHECK_CODE_core(read, write)                                                                                \
    FormatCode {                                                                                                       \
        formats::read, formats::write                                                                                  \
    }
#if defined(NAVCHECK_WITH_IMPORTERS)
Document read_level_export(const ReadJob& job) {
    return value_or_refuse(import_level(job.source, job.format, job.options));
}
#define NAVCHECK_CODE_ingest(read, write)                                                                              \
    FormatCode {                                                                                                       \
        read_level_export, formats::write                                                                              \
    }
#else
#define NAVCHECK_CODE_ingest(read, write)                                                                              \
    FormatCode {}
#endif
#if defined(NAVCHECK_WITH_DETOUR)
#define NAVCHECK_CODE_detour NAVCHECK_CODE_core
#else
#define NAVCHECK_CODE_detour(read, write)                                                                              \
    FormatCode {                                                                                                       \
        formats::read                                                                                                  \
    }
#endif
#define NAVCHECK_CODE_engines NAVCHECK_CODE_core
#define NAVCHECK_CODE(name, library, extensions, recognise, read, write) NAVCHECK_CODE_##library(read, write),
constexpr std::array built_codes{NAVCHECK_FORMATS(NAVCHECK_CODE)};
#undef NAVCHECK_CODE_ingest
#undef NAVCHECK_CODE_engines
#undef NAVCHECK_CODE_detour

} // namespace

Result<Document> read_any_format(const Source& source, std::optional<Format> format, const ImportOptions& options) {
    return read_with(built_codes, source, format, options);
}

Result<Encoded> encode_any_format(const Document& document, Format format, const ImportOptions& options,
                                  const HalfEdgeMesh& known_valid) {
    return write_with(built_codes, {document, format, options, known_valid});
}

std::optional<Failure> why_unwritable(Format format) {
    if (built_codes[static_cast<std::size_t>(format)].write != formats::unwritable) {
        return std::nullopt;
    }
    return encode_any_format({}, format, {}).failure();
}

Result<Document> import_any_polygons([[maybe_unused]] Polygons&& polygons,
                                     [[maybe_unused]] const ImportOptions& options) {
#if defined(NAVCHECK_WITH_IMPORTERS)
    return import_polygons(std::move(polygons), options);
#else
    return Failure{FailureKind::unsupported, "this navcheck was built without the importers"};
#endif
}

std::vector<std::filesystem::path> companions_of(const std::filesystem::path& path, std::optional<Format> format,
                                                 std::uint64_t max_size) {
    if (std::error_code error; !is_regular_file(path, error)) {
        return {};
    }
    const Result<Source> source = Source::from_file(path, max_size);
    const Result<Format> chosen = !source ? source.failure() : format ? *format : detect_format(*source);
    if (chosen && *chosen == Format::godot) {
        return godot_companions(*source);
    }
#if defined(NAVCHECK_WITH_IMPORTERS)
    if (chosen) {
        return companion_paths(*source, *chosen);
    }
#endif
    return {};
}

} // namespace navcheck
