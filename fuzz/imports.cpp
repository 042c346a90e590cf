#include "fuzz/invariants.hpp"

#include <navcheck/import.hpp>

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
        const Result<Document> again =
            import_level(Source::from_string(write_obj(*document)->bytes), Format::obj, {.weld = false});
        for (const FaceId face : document->mesh.face_ids()) {
            require(again->mesh.triangle(face) == document->mesh.triangle(face), "written OBJ gives the same faces");
        }
    }
}

} // namespace navcheck::fuzz
