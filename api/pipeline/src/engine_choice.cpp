#include "engine_choice.hpp"

#include "engines/stages.hpp"
#include "navmesh/format_facts.hpp"
#include "navmesh/places.hpp"
#include "navmesh/refusal.hpp"
#include "routes/judge.hpp"

#include <algorithm>

namespace navcheck {
namespace {

bool makes_a_mesh(const RunSettings& settings) {
    return settings.task == Task::load || settings.task == Task::repair;
}

bool needs_judging(const Document& document, const RunSettings& settings) {
    const Engine engine = settings.import.engine.value_or(Engine::pathengine);
    if (makes_a_mesh(settings) || engine == Engine::pathengine) {
        return false;
    }
    return !document.polygons || document.polygons->engine != engine || (is_godot(engine) && !document.polygons->godot);
}

bool needs_mending(const Document& document, const RunSettings& settings) {
    return settings.task == Task::repair && document.polygons && is_engine_format(document.format) &&
           !(document.polygons->refused_edges.empty() && document.polygons->bad_neighbours.empty());
}

} // namespace

Engine engine_of(const Document& document, const RunSettings& settings) {
    const Engine own =
        is_engine_format(document.format) && document.polygons ? document.polygons->engine : Engine::pathengine;
    if (settings.import.engine || !makes_a_mesh(settings) || !settings.to || settings.to == document.format) {
        return settings.import.engine.value_or(own);
    }
    return settings.to == Format::godot      ? Engine::godot
           : settings.to == Format::detour   ? Engine::detour
           : settings.to == Format::polyanya ? Engine::polyanya
                                             : Engine::pathengine;
}

bool needs_ground(const RunSettings& settings) {
    if (settings.needs_ground || settings.task != Task::check || settings.import.engine == Engine::pathengine ||
        needs_walking(settings)) {
        return true;
    }
    const RuleSet& rules = settings.validation.rules;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (rules.is_on(rules[index].name) &&
            (rules[index].severity != Severity::error || index >= built_in_rules().size())) {
            return true;
        }
    }
    return false;
}

bool needs_preparing(const Document& document, const RunSettings& settings) {
    return needs_judging(document, settings) || needs_mending(document, settings) ||
           (lacks_ground(document) && needs_ground(settings));
}

std::vector<Change> prepare_for_engine(Document& document, const RunSettings& settings) {
    if (needs_judging(document, settings)) {
        judge_by(*settings.import.engine, document, settings.import);
    }
    std::vector<Change> changes = needs_mending(document, settings) ? mend_joins(document) : std::vector<Change>{};
    if (lacks_ground(document) && needs_ground(settings)) {
        make_ground(document);
    }
    return changes;
}

ValidateOptions for_engine(ValidateOptions options, const Document& document, const RunSettings& settings) {
    if (is_read_by_assimp(document.format)) {
        options.rules.enable_unless_switched("unmatched-surface");
    }
    if (engine_of(document, settings) != Engine::pathengine) {
        options.judges_polygons = !makes_a_mesh(settings);
        options.max_coord = options.max_coord.value_or(largest_max_coord);
    }
    return options;
}

bool fit_outcome_for_godot(Outcome& outcome, const RunSettings& settings, std::size_t most_of_each) {
    const std::shared_ptr<const detail::LinkedDocument> given = outcome.linked;
    Result<GodotFit> fit = guarded([&] { return fit_for_godot(given->document, given->links, settings.import); });
    if (!fit) {
        outcome.refusals.push_back({{fit.failure().message}, "godot-grid"});
        return false;
    }
    if (!fit->reshaped) {
        return false;
    }
    // A resource holds no section in any case.
    RepairResult result = with_reshaped_mesh(given->document, std::move(*fit->reshaped),
                                             settings.drop_sections || settings.to == Format::godot);
    if (!result) {
        outcome.refusals = std::move(result.refusals);
        return false;
    }
    std::ranges::move(result.changes, std::back_inserter(fit->changes));
    const std::size_t before = outcome.changes.size();
    add_changes(outcome, std::move(fit->changes), most_of_each);
    std::span added = std::span{outcome.changes}.subspan(before);
    locate_all(given->document, added);
    std::ranges::move(fit->notes, std::back_inserter(outcome.notes));
    for (FaceId& face : result.source_faces) {
        face = outcome.source_faces.empty() ? face : outcome.source_faces[face.index()];
    }
    outcome.source_faces = std::move(result.source_faces);
    outcome.linked = std::make_shared<detail::LinkedDocument>(std::move(*result.document));
    return true;
}

void add_changes(Outcome& outcome, std::vector<Change> changes, std::size_t most_of_each) {
    for (Change& change : changes) {
        if (++outcome.change_counts[change.action] <= most_of_each || most_of_each == 0) {
            outcome.changes.push_back(std::move(change));
        }
    }
}

} // namespace navcheck
