#pragma once

#include "xml/record.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck {

/// One spelling of the tree, as it is written.
class TreeSink {
public:
    virtual ~TreeSink() = default;
    /// An element with `text` has no children. `close` follows in every case, unless a raw block ends the file.
    virtual void open(std::string_view name, std::span<const ParsedAttribute> attributes, std::string_view text) = 0;
    virtual void close(std::string_view name) = 0;
};

/// Gives a sink the whole document in the engine's form: its order of attributes, and each pair of connected edges
/// declared once, on the later face. The elements that hold a raw block are left open.
void write_tree(const Document& document, const Links& links, TreeSink& sink);

} // namespace navcheck
