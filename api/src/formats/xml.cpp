#include <navcheck/xml.hpp>

#include "api/format_code.hpp"
#include "io/encoding.hpp"
#include "navmesh/left_behind.hpp"
#include "xml/xml_paths.hpp"

namespace navcheck {

Evidence formats::recognise_xml(const Sample& sample) {
    const bool opens_tag = sample.text.starts_with('<') && !sample.text.starts_with("<<<");
    // Blanks alone are an empty file, which the XML reader says.
    const bool is_empty = !sample.named && ascii_start(sample.head).empty();
    return opens_tag || is_empty ? Evidence::opening : Evidence::none;
}

Document formats::read_xml_file(const ReadJob& job) {
    return value_or_refuse(read_xml(job.source, job.options.threads != 1));
}

Encoded formats::write_xml_file(WriteJob& job) {
    return {value_or_refuse(write_xml(job.document)), markup_left_behind(job.document)};
}

} // namespace navcheck
