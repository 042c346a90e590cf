#include <navcheck/profile.hpp>
#include <navcheck/validate.hpp>

#include "finding_sink.hpp"
#include "navmesh/places.hpp"
#include "navmesh/refusal.hpp"
#include "validate/analysis.hpp"
#include "validate/hints.hpp"

namespace navcheck {

Report run_rules(const Document& document, const Links& links, const ValidateOptions& options,
                 const RouteSurvey* survey) {
    detail::Analysis analysis{document.mesh, links, options};
    analysis.survey = survey;
    Report report{.vertex_count = document.mesh.vertex_count(), .face_count = document.mesh.face_count()};
    for (std::size_t index = 0; index < options.rules.size(); ++index) {
        const Rule& rule = options.rules[index];
        const bool is_gate = options.rules.profile().is_gate(rule.name);
        if (!options.rules.is_on(rule.name)) {
            if (is_gate) {
                report.errors_off.push_back(rule.name);
            }
        } else if (!is_gate || report.count("empty-mesh") == 0) {
            detail::FindingSink sink{document, rule, options};
            RuleContext context{analysis, sink};
            rule.check(context);
            sink.move_into(report);
        }
    }
    report.status = report.count(Severity::error) == 0 ? Status::valid : Status::invalid;
    report.hints = find_hints(document, analysis, report);
    detail::sort_findings(report.findings);
    locate_all(document, report.findings);
    return report;
}

ValidateOptions with_gates(ValidateOptions options) {
    for (const EngineProfile* const profile : {&pathengine_profile(), &options.rules.profile()}) {
        for (const Gate& gate : profile->gates) {
            options.rules.enable(gate.rule);
        }
    }
    options.winding = Winding::clockwise;
    return options;
}

Report validate(const Document& document, const ValidateOptions& options) {
    Result<Report> report = guarded([&] { return run_rules(document, Links{document.mesh}, options); });
    return report ? std::move(*report) : to_report(report.failure());
}

} // namespace navcheck
