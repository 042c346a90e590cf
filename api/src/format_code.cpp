#include "api/format_code.hpp"

#include <navcheck/load.hpp>
#include <navcheck/save.hpp>

#include "navmesh/format_facts.hpp"
#include "navmesh/mesh_access.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

// This library links neither the importers nor Detour.
#define NAVCHECK_CODE_core(read, write)                                                                                \
    FormatCode {                                                                                                       \
        formats::read, formats::write                                                                                  \
    }
#define NAVCHECK_CODE_ingest(read, write)                                                                              \
    FormatCode {}
#define NAVCHECK_CODE_detour(read, write)                                                                              \
    FormatCode {}
#define NAVCHECK_CODE(name, library, extensions, recognise, read, write) NAVCHECK_CODE_##library(read, write),
constexpr std::array core_codes{NAVCHECK_FORMATS(NAVCHECK_CODE)};

} // namespace

Evidence formats::unrecognised(const Sample& /*sample*/) {
    return Evidence::none;
}

Document formats::unreadable(const ReadJob& job) {
    refuse(FailureKind::unsupported, "{} {}", to_string(job.format),
           is_level_export(job.format)
               ? "is a level export, which needs the importers: see import_level() in navcheck::ingest"
               : "can be written, but not read");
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
        own_links.emplace(document.mesh);
        const Report report = run_rules(
            document, *own_links, {.rules = RuleSet::errors(), .max_coord = largest_max_coord, .max_findings = 1});
        if (report.status != Status::valid) {
            refuse(FailureKind::unsupported, "{} holds only valid meshes, and {}", to_string(format),
                   report.findings.front().message);
        }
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
    if (encoded || !job.document.source_map) {
        return encoded;
    }
    Failure failure = encoded.failure();
    Remark remark{.message = {}, .place = failure.place};
    job.document.source_map->locate(std::array{&remark});
    failure.place = remark.place;
    return failure;
}

Result<Document> read_document(const Source& source, std::optional<Format> format) {
    return read_with(core_codes, source, format, {});
}

Result<Encoded> encode(const Document& document, Format format) {
    return write_with(core_codes, {document, format, {}});
}

} // namespace navcheck
