#pragma once

#include "formats/table.hpp"
#include "navmesh/mesh_info.hpp"
#include "support/level_writers.hpp"
#include "support/tool.hpp"

#include <navcheck/import.hpp>
#include <navcheck/load.hpp>

namespace navcheck::test {

inline Document imported(const std::string& content, const ImportOptions& options = {}) {
    Result<Document> document = read_document(Source::from_string(content), std::nullopt,
                                              {.import = options, .readable = Readable::everything});
    if (!document) {
        throw std::runtime_error{document.failure().message};
    }
    return std::move(*document);
}

/// "kind line: message".
inline std::string import_error(const std::string& content, const ImportOptions& options = {}) {
    const Result<Document> document = read_document(Source::from_string(content), std::nullopt,
                                                    {.import = options, .readable = Readable::everything});
    return document ? "no error"
                    : std::string{to_string(document.failure().kind)} + " " +
                          std::to_string(document.failure().place.line) + ": " + document.failure().message;
}

inline auto refusal(const std::string& start, const std::string& words) {
    return testing::AllOf(testing::StartsWith(start), HasSubstr(words));
}

inline std::vector<double> extent(const Document& document) {
    const Bounds bounds = bounds_of(document.mesh).value();
    return {bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z};
}

} // namespace navcheck::test
