#pragma once

#include <navcheck/validate.hpp>

namespace navcheck::detail {

/// Counts the findings of one rule, and keeps those that come first in the file.
class FindingSink {
public:
    FindingSink(const Document& document, const Rule& rule, const ValidateOptions& options)
        : document_(document), rule_(rule), options_(options) {}

    [[nodiscard]] const Document& document() const { return document_; }
    /// False when the finding will not be shown, and need not be described.
    bool count(const Subject& subject);
    void keep(Remark remark);
    void move_into(Report& report);

private:
    void trim();

    const Document& document_;
    const Rule& rule_;
    const ValidateOptions& options_;
    std::size_t count_ = 0;
    std::vector<Finding> kept_;
    /// Once enough are kept, the last of them in the file.
    std::optional<Remark> last_shown_;
};

/// Sorts by severity, then in file order.
void sort_findings(std::vector<Finding>& findings);

} // namespace navcheck::detail
