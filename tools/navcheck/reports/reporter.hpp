#pragma once

#include "tools/navcheck/outcome.hpp"
#include "tools/navcheck/output.hpp"

#include <memory>

namespace navcheck::tool {

/// The findings that one report shows.
using Shown = std::span<const Finding* const>;

/// One report format, written as the files come.
class Reporter {
public:
    virtual ~Reporter() = default;
    virtual void add(const Outcome& outcome, Shown findings) = 0;
    virtual void finish(const Summary& summary) = 0;
};

std::unique_ptr<Reporter> make_text_reporter(Output& out, const Invocation& invocation);
std::unique_ptr<Reporter> make_json_reporter(Output& out, const Invocation& invocation);

/// "at (1, 2, 0); " and the remark's detail, or whichever of them there is.
std::string context_text(const Remark& remark);

} // namespace navcheck::tool
