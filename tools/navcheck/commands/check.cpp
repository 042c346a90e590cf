#include "tools/navcheck/batch.hpp"
#include "tools/navcheck/commands/commands.hpp"

namespace navcheck::tool {

ExitCode run_check(const Invocation& invocation) {
    return run_batch(invocation, find_inputs(invocation),
                     [](const Input&, const Document& document, const Settings& settings, Outcome& outcome) {
                         outcome.report = validate(document, settings.validation);
                         outcome.exit_code = exit_code_of(outcome.report, settings);
                     });
}

} // namespace navcheck::tool
