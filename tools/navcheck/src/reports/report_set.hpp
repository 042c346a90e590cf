#pragma once

#include "reports/reporter.hpp"

#include <list>

namespace navcheck::tool {

/// Every report of one run.
class ReportSet {
public:
    explicit ReportSet(const Invocation& invocation);

    /// The most findings of one rule that any report shows; 0 for all.
    [[nodiscard]] std::size_t findings_needed() const;
    void add(const Outcome& outcome);
    void finish(const Summary& summary);

private:
    struct Entry {
        Output out;
        /// Empty for the report that goes to a stream.
        std::filesystem::path file;
        std::size_t max_findings = 0;
        std::unique_ptr<Reporter> reporter;
    };
    void open(ReportFormat format, Output out, const Invocation& invocation);

    std::list<Entry> entries_;
};

} // namespace navcheck::tool
