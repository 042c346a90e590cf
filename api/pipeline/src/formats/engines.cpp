#include <navcheck/engines.hpp>

#include "api/format_code.hpp"

namespace navcheck {

Document formats::read_engine_file(const ReadJob& job) {
    return value_or_refuse(import_engine_file(job.source, job.format, job.options));
}

Encoded formats::write_godot_file(WriteJob& job) {
    return value_or_refuse(write_godot(job.document, job.options));
}

Encoded formats::write_polyanya_file(WriteJob& job) {
    return value_or_refuse(write_polyanya(job.document, job.options.placement.or_defaults()));
}

} // namespace navcheck
