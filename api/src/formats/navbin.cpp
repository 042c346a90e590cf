#include "api/format_code.hpp"
#include "io/source_reader.hpp"
#include "navmesh/left_behind.hpp"
#include "runtime/baked_document.hpp"

namespace navcheck {

Evidence formats::recognise_navbin(const Sample& sample) {
    return starts_like_baked_file(sample.head) ? Evidence::magic : Evidence::none;
}

Document formats::read_navbin_file(const ReadJob& job) {
    return read_baked_document(SourceReader{job.source}.all());
}

Encoded formats::write_navbin_file(WriteJob& job) {
    return {bake_document(job.document, job.valid_mesh()), markup_left_behind(job.document)};
}

} // namespace navcheck
