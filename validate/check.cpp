#include "validate/check.hpp"
#include "base/refusal.hpp"
#include "base/side_by_side.hpp"
#include "validate/hints.hpp"

#include <navcheck/profile.hpp>
#include <navcheck/validate.hpp>

#include <future>

namespace navcheck {
namespace {

constexpr std::size_t faces_worth_a_thread = 20'000;

/// The rules on an engine's polygons need no ground, so it can be made while they run.
std::future<void> make_ground_ahead(const Level& level, const RuleSet& rules) {
    const PolygonMesh* const polygons = level.file().polygons.get();
    if (polygons == nullptr || polygons->states.size() < faces_worth_a_thread || !rules.is_on("island")) {
        return {};
    }
    // If that fails, it fails again for the rule that asks.
    return std::async(on_a_thread_if_any, [&level] { static_cast<void>(level.ground()); });
}

} // namespace

detail::Analysis& detail::Check::analysis() {
    if (!analysis_) {
        const Level& level = findings.level();
        analysis_.emplace(level.ground().mesh, level.twins(), findings.options());
        analysis_->uses_a_thread = may_use_a_thread_ && analysis_->mesh.face_count() >= faces_worth_a_thread;
        if (analysis_->uses_a_thread) {
            analysis_->search_ahead();
        }
    }
    return *analysis_;
}

Report detail::Check::run() {
    [[maybe_unused]] const std::future<void> making_ground =
        may_use_a_thread_ ? make_ground_ahead(findings.level(), findings.options().rules) : std::future<void>{};
    for (const Finding& found : findings.level().file().findings) {
        // A reader does not know whether the rule that it could not finish is wanted.
        if (found.rule != "incomplete" || findings.options().rules.is_on(found.key)) {
            findings.report(found.rule, found.subject, [&]() -> const Remark& { return found; });
        }
    }
    bool is_empty = false;
    const Progress progress = findings.options().progress.begin("checking");
    for (std::size_t done = 0; FindingSink & sink : findings.sinks()) {
        progress.count(done++, findings.sinks().size());
        const Rule& rule = sink.rule();
        // A mesh with no faces would only get an error for each of its vertices.
        if (rule.check &&
            !(is_empty && rule.severity == Severity::error && findings.options().rules.profile().is_gate(rule.name))) {
            RuleContext context{*this, sink};
            rule.check(context);
        }
        is_empty = is_empty || (rule.name == "empty-mesh" && !sink.is_empty());
    }
    Report report = findings.finish();
    add_hints(findings.level().known(), analysis_ ? &*analysis_ : nullptr, report);
    return report;
}

Report run_rules(Findings& findings, bool may_use_a_thread) {
    return detail::Check{findings, may_use_a_thread}.run();
}

Report run_rules(const Level& level, const ValidateOptions& options) {
    Findings findings{level, options};
    return run_rules(findings);
}

Report first_errors(const Level& level, ValidateOptions options) {
    const RuleSet chosen = options.rules;
    options.rules.disable("all");
    for (const Rule* const rule : chosen.listed()) {
        if (rule->severity == Severity::error && chosen.is_on(rule->name)) {
            options.rules.enable(rule->name);
        }
    }
    options.max_findings = 1;
    options.progress = {};
    return run_rules(level, options);
}

Report first_errors(const Level& level) {
    return run_rules(level, {.rules = RuleSet::errors(), .max_coord = largest_max_coord, .max_findings = 1});
}

std::size_t count_unbaked(const Document& file) {
    return static_cast<std::size_t>(std::ranges::count(file.findings, "unbaked", &Finding::rule));
}

bool is_wholly_unbaked(const Document& file) {
    // The polygons of a region that was not chosen are obstacles, or else set aside as those of a disabled one are.
    return count_unbaked(file) != 0 && file.polygons &&
           std::ranges::none_of(file.polygons->states, [](PolygonState state) {
               return state != PolygonState::obstacle && state != PolygonState::set_aside;
           });
}

ValidateOptions with_gates(ValidateOptions options) {
    if (const EngineProfile& engine = options.rules.profile(); engine.judges_polygons) {
        options.max_coord = options.max_coord.value_or(engine.max_coord);
        options.rules = options.rules.for_engine(pathengine_profile());
    }
    for (const EngineProfile* const profile : {&pathengine_profile(), &options.rules.profile()}) {
        for (const Gate& gate : profile->gates) {
            options.rules.enable(gate.rule);
        }
    }
    options.winding = Winding::clockwise;
    return options;
}

Report validate(const Document& document, const ValidateOptions& options) {
    Result<Report> report = guarded([&] { return run_rules(Level::viewing(document), options); });
    return report ? std::move(*report) : to_report(report.failure());
}

const PolygonMesh* RuleContext::polygons() const {
    return check_.findings.level().file().polygons.get();
}

const Document& RuleContext::document() const {
    return check_.findings.level().ground();
}

const Links& RuleContext::links() const {
    return check_.findings.level().twins();
}

const ValidateOptions& RuleContext::options() const {
    return check_.findings.options();
}

std::optional<Vertex> RuleContext::vertex(VertexId id) const {
    return mesh().contains(id) ? std::optional{mesh().vertex(id)} : std::nullopt;
}

std::optional<Triangle> RuleContext::triangle(FaceId face) const {
    return shape(face) ? std::optional{mesh().triangle(face)} : std::nullopt;
}

std::optional<FaceShape> RuleContext::shape(FaceId face) const {
    return mesh().contains(face) ? check_.analysis().shape(face) : std::nullopt;
}

bool RuleContext::count(const Subject& subject) {
    return sink_.count(subject);
}

void RuleContext::keep(const Subject& subject, Remark remark) {
    sink_.keep(subject, std::move(remark));
}

detail::Check& check_of(const RuleContext& context) {
    return context.check_;
}

} // namespace navcheck
