#include <navcheck/load.hpp>

#include "navmesh/linked_document.hpp"
#include "navmesh/mesh_access.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/refusal.hpp"
#include "validate/analysis.hpp"

namespace navcheck {

struct Loaded::Storage : detail::LinkedDocument {
    using LinkedDocument::LinkedDocument;
};

HalfEdgeMesh Loaded::mesh() const& {
    return *this && storage_ ? detail::MeshAccess::view(storage_->document.mesh, storage_->links) : HalfEdgeMesh{};
}

const Document* Loaded::document() const {
    return storage_ ? &storage_->document : nullptr;
}

Loaded load(Document document, const ValidateOptions& options) {
    Result<Loaded> result = guarded([&] {
        Loaded loaded;
        loaded.storage_ = std::make_shared<const Loaded::Storage>(std::move(document));
        loaded.report_ = run_rules(loaded.storage_->document, loaded.storage_->links, with_gates(options));
        return loaded;
    });
    return result ? std::move(*result) : Loaded{result.failure()};
}

Loaded load_file(const std::filesystem::path& path, const LoadOptions& options) {
    const Result<Source> source = Source::from_file(path, options.max_size);
    Result<Document> document = source ? read_document(*source) : source.failure();
    return document ? load(std::move(*document), options.validation) : Loaded{document.failure()};
}

Loaded load_bytes(std::span<const std::byte> bytes, const LoadOptions& options) {
    if (bytes.size() > options.max_size) {
        return Loaded{{FailureKind::limit, fmt::format("the input has {} bytes, more than the limit of {}",
                                                       bytes.size(), options.max_size)}};
    }
    Result<Document> document = read_document(Source::from_view(bytes));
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

} // namespace navcheck
