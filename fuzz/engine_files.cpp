#include "ground_truth.hpp"
#include "invariants.hpp"

#include "base/disjoint_sets.hpp"

#include <navcheck/engines.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/run.hpp>

#include <algorithm>

namespace navcheck::fuzz {
namespace {

std::size_t count_linked_parts(const Document& document) {
    const std::vector<std::uint32_t> parts = parts_of(document.mesh);
    DisjointSets linked{parts.size()};
    std::size_t count = parts.size();
    for (std::uint32_t face = 0; face < parts.size(); ++face) {
        count -= linked.unite(face, parts[face]) ? 1U : 0U;
    }
    for (const Link& link : document.links) {
        count -= linked.unite(link.from.face.index(), link.to.face.index()) ? 1U : 0U;
    }
    return count;
}

void check_mended(const Outcome& checked, Format format, RunSettings settings) {
    settings.task = Task::repair;
    const Outcome mended = run_again(checked, settings);
    for (const Change& refusal : mended.refusals) {
        // Only the room that a tile set has for polygons can run out.
        require(refusal.action != "still-invalid" || format == Format::detour, "a patched file is readable");
    }
    const Result<Encoded> written = encode_outcome(mended, format, settings);
    if (!written) {
        return check_failure(written.failure());
    }
    const Outcome again = run(Source::from_string(written->bytes), settings);
    require(again.report.status == Status::valid, "what fix writes for an engine has no error for it");
    if (!settings.validation.min_edge && !settings.join) {
        const Result<Encoded> twice = encode_outcome(again, format, settings);
        require(again.changes.empty() && twice && twice->bytes == written->bytes, "a second fix changes nothing");
    }
}

/// Unity's files are never patched, so it is their way to Detour that is tried.
void check_converted(const Source& source, RunSettings settings) {
    settings.task = Task::load;
    settings.to = Format::detour;
    const Outcome loaded = run(source, settings);
    const Result<Encoded> written = encode_outcome(loaded, Format::detour, settings);
    if (!written) {
        return check_failure(written.failure());
    }
    require(run(Source::from_string(written->bytes), {}).report.status == Status::valid,
            "what convert writes for Detour has no error for it");
}

} // namespace

void check_engine_file(const Source& source, Format format) {
    RunSettings settings{.from = format};
    settings.validation.rules.enable("all");
    if (format == Format::godot) {
        settings.import.engine = source.size() % 2 == 0 ? engine_named("godot") : engine_named("godot-4.4");
    }
    const Outcome checked = run(source, settings);
    const Document* const document = checked.document();
    if (document == nullptr) {
        const Finding& refusal = checked.report.findings.at(0);
        return check_failure({FailureKind::syntax, refusal.message});
    }
    if (document->mesh.face_count() == 0 || document->mesh.face_count() > 2000) {
        return;
    }
    require(validate(Document{document->mesh}, {.rules = RuleSet::errors(), .max_coord = largest_max_coord}).status ==
                Status::valid,
            "the ground that is made from polygons is valid");
    require(count_linked_parts(*document) <= measure(*document->polygons).island_count ||
                !document->polygons->obstacles.empty(),
            "the ground falls apart nowhere that the engine connects");
    if (format == Format::unity) {
        return check_converted(source, settings);
    }
    check_mended(checked, format, settings);
    // Its size chooses the other edits that an input gets.
    settings.join = source.size() % 3 == 0;
    settings.validation.min_edge = source.size() % 3 == 1 ? std::optional{40.0} : std::nullopt;
    settings.drop_islands = source.size() % 3 == 2;
    check_mended(checked, format, settings);
}

} // namespace navcheck::fuzz
