#pragma once

#include <navcheck/document.hpp>
#include <navcheck/links.hpp>

namespace navcheck::detail {

/// A document with its half-edges, so that all who share it link it once.
struct LinkedDocument {
    explicit LinkedDocument(Document read) : document(std::move(read)), links(document.mesh) {}
    LinkedDocument(Document read, Links made) : document(std::move(read)), links(std::move(made)) {}

    Document document;
    Links links;
};

} // namespace navcheck::detail
