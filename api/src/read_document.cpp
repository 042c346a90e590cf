#include <navcheck/load.hpp>
#include <navcheck/xml.hpp>

#include "io/src/source_reader.hpp"
#include "navmesh/src/refusal.hpp"

namespace navcheck {

Result<Document> read_document(const Source& source, std::optional<Format> format) {
    return guarded([&] {
        switch (format ? *format : value_or_refuse(detect_format(source))) {
        case Format::tok:
            return value_or_refuse(read_tok(source));
        default:
            return value_or_refuse(read_xml(source));
        }
    });
}

} // namespace navcheck
