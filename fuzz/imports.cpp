#include "invariants.hpp"
#include "navmesh/mesh_info.hpp"

#include <navcheck/import.hpp>
#include <navcheck/load.hpp>

namespace navcheck::fuzz {

void check_import(const Source& source, Format format) {
    const ImportOptions options{.weld = source.size() % 3 != 0,
                                .ground = source.size() % 4 == 0 ? GroundFrom::walkable_faces : GroundFrom::all_faces};
    const Result<Document> document = import_level(source, format, options);
    if (!document) {
        return check_failure(document.failure());
    }
    const Report report = validate(*document, {.rules = RuleSet::errors(), .max_findings = 1});
    for (const char* rule :
         {"vertex-index", "height-not-finite", "connection-target", "orphan-vertex", "multiple-fans"}) {
        require(report.count(rule) == 0, "an import causes no fault of its own");
    }
    if (document->mesh.face_count() > 500) {
        return;
    }
    check_document(*document);
    if (report.status == Status::valid) {
        check_obj_reads_back(*document);
    }
}

void check_obj_reads_back(const Document& valid) {
    const Result<Encoded> written = encode(valid, Format::obj);
    if (!written) {
        return check_failure(written.failure());
    }
    const Result<Document> again = import_level(Source::from_string(written->bytes), Format::obj);
    require(again && load(*again), "written OBJ reads back with no error");
    require(measure(*again).island_count == measure(valid).island_count, "written OBJ has the same islands");
}

} // namespace navcheck::fuzz
