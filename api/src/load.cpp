#include <navcheck/load.hpp>

#include "navmesh/linked_document.hpp"
#include "navmesh/mesh_access.hpp"
#include "navmesh/refusal.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

/// Stands in for the source map of bytes that the caller may free: once the call is over, nothing is read.
class BorrowedSourceMap final : public SourceMap {
public:
    explicit BorrowedSourceMap(std::shared_ptr<const SourceMap> map) : map_(std::move(map)) {}
    void give_back() { given_back_ = true; }

    [[nodiscard]] std::optional<std::uint64_t> offset_of(const Subject& subject) const override {
        return map_ ? map_->offset_of(subject) : std::nullopt;
    }
    void locate(std::span<Remark* const> remarks) const override {
        if (map_ && !given_back_) {
            map_->locate(remarks);
        }
    }
    [[nodiscard]] std::optional<SourceNumbers> numbers() const override {
        return map_ ? map_->numbers() : std::nullopt;
    }

private:
    std::shared_ptr<const SourceMap> map_;
    bool given_back_ = false;
};

} // namespace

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
    const auto borrowed = std::make_shared<BorrowedSourceMap>(document->source_map);
    document->source_map = borrowed;
    Loaded loaded = load(std::move(*document), options.validation);
    borrowed->give_back();
    return loaded;
}

} // namespace navcheck
