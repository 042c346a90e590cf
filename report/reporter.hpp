#pragma once

#include "report/output.hpp"

#include <navcheck/report_writer.hpp>

#include <memory>

namespace navcheck {

/// The part of an outcome that one report shows.
struct Shown {
    std::vector<const Finding*> findings;
    std::vector<const Change*> changes;
    std::vector<const Change*> refusals;
    /// Those that no finding tells of, since they are as required.
    std::vector<const RouteAnswer*> kept_routes;
    /// The report is about routes, so even a format that lists only problems gives those.
    bool is_about_routes = false;
};

/// One report format, written as the files come.
class Reporter {
public:
    virtual ~Reporter() = default;
    virtual void add(const Outcome& outcome, const Shown& shown) = 0;
    virtual void finish(const Summary& summary) = 0;
};

/// A hint, a refusal or a finding, for formats that have one kind of entry with one text.
struct Problem {
    std::string rule;
    Severity severity;
    std::string text;
    Place place{};
    const Finding* finding = nullptr;
};
/// One at a time, since their texts together can be far larger than the report that they come from.
void for_each_problem(const Outcome& outcome, const Shown& shown, const std::function<void(const Problem&)>& visit);

/// What a report says of a route that is as required.
std::string kept_route_text(const RouteAnswer& answer, const ShownUnits& units);

/// In the words of the engine whose file it is. Empty for a name that is no rule.
std::string_view remedy_for(const Outcome& outcome, std::string_view rule);

/// A path from the working folder, where it lies below that.
std::string repository_path(const std::string& path);
std::string xml_escaped(std::string_view text);

/// "at (1, 2, 0); " and the remark's detail, or whichever of them there is.
std::string context_text(const Remark& remark, const ShownUnits& units);

} // namespace navcheck
