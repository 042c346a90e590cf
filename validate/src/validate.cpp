#include <navcheck/polygon_mesh.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/validate.hpp>

#include "finding_sink.hpp"
#include "navmesh/places.hpp"
#include "navmesh/refusal.hpp"
#include "rule_table.hpp"
#include "validate/analysis.hpp"
#include "validate/hints.hpp"

namespace navcheck {
namespace {

void run_rule(const Rule& rule, const Document& document, detail::Analysis& analysis, Report& report) {
    detail::FindingSink sink{document, rule, analysis.options};
    RuleContext context{analysis, sink};
    rule.check(context);
    sink.move_into(report);
}

void run_polygon_rules(const Document& document, detail::Analysis& analysis, Report& report) {
    for (std::size_t index = 0; index < polygon_rules().size(); ++index) {
        const Rule& rule = polygon_rules()[index];
        if (report.engine == Engine::pathengine ? rule.name != "polygon-index"
                                                : !rules::engine_has(report.engine, index)) {
            continue;
        }
        if (analysis.options.rules.is_on(rule.name)) {
            run_rule(rule, document, analysis, report);
        } else if (rule.severity == Severity::error) {
            report.errors_off.push_back(rule.name);
        }
    }
}

Report empty_report(const Document& document, const ValidateOptions& options) {
    if (!document.polygons || !options.judges_polygons) {
        return {.vertex_count = document.mesh.vertex_count(), .face_count = document.mesh.face_count()};
    }
    const PolygonMesh& polygons = *document.polygons;
    return {.vertex_count = polygons.vertices.size(),
            .face_count = static_cast<std::size_t>(std::ranges::count(polygons.states, PolygonState::ground)),
            .engine = polygons.engine};
}

} // namespace

Report run_rules(const Document& document, const Links& links, const ValidateOptions& options,
                 const RouteSurvey* survey, bool may_use_a_thread) {
    detail::Analysis analysis{document.mesh, links, options};
    analysis.survey = survey;
    constexpr std::size_t faces_worth_a_thread = 20'000;
    analysis.uses_a_thread = may_use_a_thread && document.mesh.face_count() >= faces_worth_a_thread;
    if (analysis.uses_a_thread) {
        analysis.search_ahead();
    }
    Report report = empty_report(document, options);
    if (document.polygons) {
        run_polygon_rules(document, analysis, report);
    }
    for (std::size_t index = 0; index < options.rules.size(); ++index) {
        const Rule& rule = options.rules[index];
        const bool is_gate = options.rules.profile().is_gate(rule.name);
        if (is_gate && report.engine != Engine::pathengine && rule.name != "empty-mesh") {
            continue;
        }
        if (!options.rules.is_on(rule.name)) {
            if (is_gate) {
                report.errors_off.push_back(rule.name);
            }
        } else if (!is_gate || report.count("empty-mesh") == 0) {
            run_rule(rule, document, analysis, report);
        }
    }
    report.status = report.count(Severity::error) == 0 ? Status::valid : Status::invalid;
    report.hints = find_hints(document, analysis, report);
    detail::sort_findings(report.findings);
    locate_all(document, report.findings);
    return report;
}

void require_valid(const Document& document, const Links& links, Format format) {
    const Report report =
        run_rules(document, links, {.rules = RuleSet::errors(), .max_coord = largest_max_coord, .max_findings = 1});
    if (report.status != Status::valid) {
        refuse(FailureKind::unsupported, "{} holds only valid meshes, and {}", to_string(format),
               report.findings.front().message);
    }
}

ValidateOptions with_gates(ValidateOptions options) {
    for (const EngineProfile* const profile : {&pathengine_profile(), &options.rules.profile()}) {
        for (const Gate& gate : profile->gates) {
            options.rules.enable(gate.rule);
        }
    }
    options.rules.enable("polygon-index");
    options.judges_polygons = false;
    options.winding = Winding::clockwise;
    return options;
}

Report validate(const Document& document, const ValidateOptions& options) {
    Result<Report> report = guarded([&] { return run_rules(document, Links{document.mesh}, options); });
    return report ? std::move(*report) : to_report(report.failure());
}

} // namespace navcheck
