#include <navcheck/rule_context.hpp>

#include "finding_sink.hpp"
#include "validate/analysis.hpp"

namespace navcheck {

const Document& RuleContext::document() const {
    return sink_.document();
}

const Links& RuleContext::links() const {
    return analysis_.links;
}

const ValidateOptions& RuleContext::options() const {
    return analysis_.options;
}

std::optional<Vertex> RuleContext::vertex(VertexId id) const {
    return mesh().contains(id) ? std::optional{mesh().vertex(id)} : std::nullopt;
}

std::optional<Triangle> RuleContext::triangle(FaceId face) const {
    return shape(face) ? std::optional{mesh().triangle(face)} : std::nullopt;
}

std::optional<FaceShape> RuleContext::shape(FaceId face) const {
    return mesh().contains(face) ? analysis_.shape(face) : std::nullopt;
}

bool RuleContext::count(const Subject& subject) {
    return sink_.count(subject);
}

void RuleContext::keep(const Subject& subject, Remark remark) {
    remark.subject = subject;
    sink_.keep(std::move(remark));
}

detail::FindingSink& sink_of(const RuleContext& context) {
    return context.sink_;
}

detail::Analysis& analysis_of(const RuleContext& context) {
    return context.analysis_;
}

} // namespace navcheck
