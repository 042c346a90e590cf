#pragma once

#include "tools/navcheck/settings.hpp"

#include <navcheck/report_writer.hpp>

#include <list>

namespace navcheck::tool {

/// Every report of one run: the one on a standard stream, and those that go to files.
class ReportSet {
public:
    explicit ReportSet(const Invocation& invocation);

    /// The most findings of one rule that any report shows; 0 for all.
    [[nodiscard]] std::size_t findings_needed() const;
    void add(const Outcome& outcome);
    void finish(std::size_t passed_over);

private:
    struct File {
        std::filesystem::path path;
        std::string text;
    };

    /// A list, since the writers hold on to its entries.
    std::list<File> files_;
    std::vector<ReportWriter> writers_;
};

} // namespace navcheck::tool
