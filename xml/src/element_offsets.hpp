#pragma once

#include <navcheck/document.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// The source map of a ground-mesh file.
struct ElementOffsets final : SourceMap {
    std::vector<std::uint64_t> vertices;
    std::vector<std::uint64_t> faces;
    /// The text in which the offsets count; nothing for a binary file.
    std::optional<Source> text;

    [[nodiscard]] std::optional<std::uint64_t> offset_of(const Subject& subject) const override;
    void locate(std::span<Remark* const> remarks) const override;
};

} // namespace navcheck
