#include <navcheck/load.hpp>
#include <navcheck/xml.hpp>

#include "baked_document.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck {

Result<Document> read_document(const Source& source, std::optional<Format> format) {
    return guarded([&] {
        switch (const Format chosen = format ? *format : value_or_refuse(detect_format(source))) {
        case Format::xml:
            return value_or_refuse(read_xml(source));
        case Format::navbin:
            return read_baked_document(source);
        case Format::tok:
            return value_or_refuse(read_tok(source));
        default:
            refuse(FailureKind::unsupported, "{} {}", to_string(chosen),
                   is_level_export(chosen)
                       ? "is a level export, which needs the importers: see import_level() in navcheck::ingest"
                       : "can be written, but not read");
        }
    });
}

} // namespace navcheck
