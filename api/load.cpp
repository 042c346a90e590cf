#include "base/refusal.hpp"
#include "formats/table.hpp"
#include "navmesh/origins.hpp"
#include "validate/check.hpp"

#include <navcheck/document.hpp>
#include <navcheck/load.hpp>
#include <navcheck/profile.hpp>

namespace navcheck {

HalfEdgeMesh Loaded::mesh() const& {
    return *this && level_ ? level_->valid_mesh() : HalfEdgeMesh{};
}

const Document* Loaded::document() const {
    return level_ ? &level_->ground() : nullptr;
}

Loaded load(Document document, const ValidateOptions& options) {
    Result<Loaded> result = guarded([&] {
        ValidateOptions checks = with_gates(options);
        if (document.polygons && document.polygons->engine != nullptr && checks.rules.chosen_profile() == nullptr) {
            checks.max_coord = checks.max_coord.value_or(document.polygons->engine->max_coord);
        }
        Loaded loaded;
        loaded.level_ = std::make_shared<Level>(std::move(document));
        loaded.report_ = run_rules(*loaded.level_, checks);
        return loaded;
    });
    return result ? std::move(*result) : Loaded{result.failure()};
}

Loaded load_file(const std::filesystem::path& path, const LoadOptions& options) {
    const Result<Source> source = Source::from_file(path, options.max_size);
    Result<Document> document = source ? read_document(*source, {}, options) : source.failure();
    return document ? load(std::move(*document), options.validation) : Loaded{document.failure()};
}

Loaded load_bytes(std::span<const std::byte> bytes, const LoadOptions& options) {
    if (bytes.size() > options.max_size) {
        return Loaded{{FailureKind::limit,
                       say("the input has {} bytes, more than the limit of {}", bytes.size(), options.max_size)}};
    }
    Result<Document> document = read_document(Source::from_view(bytes), {}, options);
    if (!document) {
        return Loaded{document.failure()};
    }
    // The caller may free the bytes once the call is over, so the origins then forget them.
    const auto origins = std::make_shared<Origins>(*document->origins);
    document->origins = origins;
    Loaded loaded = load(std::move(*document), options.validation);
    origins->text.reset();
    return loaded;
}

Result<Document> read_document(const Source& source, std::optional<Format> format, const LoadOptions& options) {
    return guarded([&] {
        const Format chosen = format ? *format : value_or_refuse(detect_format(source));
        require_readable(chosen, options.readable);
        return with_ground(row_of(chosen).read({{&source, 1}, chosen, options.import}));
    });
}

Result<Encoded> encode(const Document& document, Format format, const ImportOptions& options) {
    return encode_level({Level::viewing(document), format, options});
}

} // namespace navcheck
