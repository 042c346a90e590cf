#include "api/format_code.hpp"

#include <navcheck/load.hpp>
#include <navcheck/save.hpp>

#include "navmesh/format_facts.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/mesh_access.hpp"
#include "navmesh/origins.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

// This library links neither the importers nor the code of other engines.
#define NAVCHECK_CODE_core(read, write)                                                                                \
    FormatCode {                                                                                                       \
        formats::read, formats::write                                                                                  \
    }
#define NAVCHECK_CODE_ingest(read, write)                                                                              \
    FormatCode {}
#define NAVCHECK_CODE_engines NAVCHECK_CODE_ingest
#define NAVCHECK_CODE_detour(read, write)                                                                              \
    FormatCode {}
#define NAVCHECK_CODE(name, library, extensions, recognise, read, write) NAVCHECK_CODE_##library(read, write),
constexpr std::array core_codes{NAVCHECK_FORMATS(NAVCHECK_CODE)};
#undef NAVCHECK_CODE_ingest
#undef NAVCHECK_CODE_engines
#undef NAVCHECK_CODE_detour

} // namespace

Document formats::unreadable(const ReadJob& job) {
    refuse(FailureKind::unsupported, "{} {}", to_string(job.format),
           is_level_export(job.format)
               ? "is a level export, which needs the importers: see import_level() in navcheck::ingest"
               : "is another engine's format: see import_engine_file() in navcheck::engines");
}

Encoded formats::unwritable(WriteJob& job) {
    const FormatFacts& facts = facts_of(job.format);
    if (facts.is_written) {
        refuse(FailureKind::unsupported, "writing {0} needs write_{0}() in navcheck::{1}", facts.name, facts.library);
    }
    refuse(FailureKind::unsupported, "{} can be read, but not written", facts.name);
}

HalfEdgeMesh WriteJob::valid_mesh() {
    if (known_valid.face_count() == 0) {
        require_valid(document, own_links.emplace(document.mesh), format);
        known_valid = detail::MeshAccess::view(document.mesh, *own_links);
    }
    return known_valid;
}

Result<Document> read_with(FormatCodes codes, const Source& source, std::optional<Format> format,
                           const ImportOptions& options) {
    return guarded([&] {
        const Format chosen = format ? *format : value_or_refuse(detect_format(source));
        return codes[static_cast<std::size_t>(chosen)].read({source, chosen, options});
    });
}

Result<Encoded> write_with(FormatCodes codes, WriteJob job) {
    Result<Encoded> encoded = guarded([&] { return codes[static_cast<std::size_t>(job.format)].write(job); });
    if (encoded && !is_engine_format(job.format)) {
        std::ranges::move(links_left_behind(job.document, to_string(job.format)), std::back_inserter(encoded->notes));
    }
    if (encoded) {
        return encoded;
    }
    Failure failure = encoded.failure();
    Remark remark{.message = {}, .place = failure.place};
    locate(job.document, std::array{&remark});
    failure.place = remark.place;
    return failure;
}

Result<Document> read_document(const Source& source, std::optional<Format> format) {
    return read_with(core_codes, source, format, {.threads = 1});
}

Result<Encoded> encode(const Document& document, Format format) {
    return write_with(core_codes, {document, format, {}});
}

} // namespace navcheck
