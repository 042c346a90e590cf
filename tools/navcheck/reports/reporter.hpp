#pragma once

#include "tools/navcheck/outcome.hpp"
#include "tools/navcheck/output.hpp"

#include <memory>

namespace navcheck::tool {

/// The part of an outcome that one report shows.
struct Shown {
    std::vector<const Finding*> findings;
    std::vector<const Change*> changes;
    std::vector<const Change*> refusals;
};

/// One report format, written as the files come.
class Reporter {
public:
    virtual ~Reporter() = default;
    virtual void add(const Outcome& outcome, const Shown& shown) = 0;
    virtual void finish(const Summary& summary) = 0;
};

std::unique_ptr<Reporter> make_text_reporter(Output& out, const Invocation& invocation);
std::unique_ptr<Reporter> make_json_reporter(Output& out, const Invocation& invocation);

/// "at (1, 2, 0); " and the remark's detail, or whichever of them there is.
std::string context_text(const Remark& remark);

} // namespace navcheck::tool
