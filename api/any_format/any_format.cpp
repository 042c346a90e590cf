#include "api/any_format/any_format.hpp"

#include <navcheck/load.hpp>
#include <navcheck/save.hpp>

namespace navcheck {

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

Result<Encoded> encode_any_format(const Document& document, Format format,
                                  [[maybe_unused]] const Placement& placement) {
#if defined(NAVCHECK_WITH_IMPORTERS)
    if (format == Format::obj) {
        return write_obj(document, placement);
    }
#endif
    return encode(document, format);
}

} // namespace navcheck
