#if defined(NAVCHECK_WITH_IMPORTERS)

#include <navcheck/import.hpp>

#include "api/format_code.hpp"

namespace navcheck {

Encoded formats::write_obj_file(WriteJob& job) {
    return value_or_refuse(write_obj(job.document, job.options.placement.or_defaults()));
}

Encoded formats::write_gltf_file(WriteJob& job) {
    return value_or_refuse(write_gltf(job.document, job.options));
}

} // namespace navcheck

#endif
