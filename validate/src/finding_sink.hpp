#pragma once

#include <navcheck/rule_context.hpp>

namespace navcheck::detail {

/// Counts the findings of one rule, and keeps those that come first in the file.
class FindingSink {
public:
    FindingSink(const Document& document, const Rule& rule, const ValidateOptions& options)
        : document_(document), rule_(rule), options_(options) {}

    [[nodiscard]] const Document& document() const { return document_; }
    /// Keeps those that are reported first instead.
    void keep_in_order_given() { keeps_file_order_ = false; }
    /// False when the finding will not be shown, and need not be described.
    bool count(const Subject& subject);
    void keep(Remark remark);
    void move_into(Report& report);

private:
    void trim();

    const Document& document_;
    const Rule& rule_;
    const ValidateOptions& options_;
    bool keeps_file_order_ = true;
    std::size_t count_ = 0;
    std::vector<Finding> kept_;
    /// Once enough are kept, the last of them in the file.
    std::optional<Remark> last_shown_;
};

/// Sorts by severity, then in file order.
void sort_findings(std::vector<Finding>& findings);

} // namespace navcheck::detail

namespace navcheck {

detail::FindingSink& sink_of(const RuleContext& context);

} // namespace navcheck
