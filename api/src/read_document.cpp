#include <navcheck/load.hpp>
#include <navcheck/read_xml.hpp>

namespace navcheck {

Result<Document> read_document(const Source& source) {
    return read_xml(source);
}

} // namespace navcheck
