#include "batch.hpp"
#include "commands/commands.hpp"

namespace navcheck::tool {

ExitCode run_check(const Invocation& invocation) {
    return run_batch(invocation, find_inputs(invocation),
                     [](const Input&, const Document& document, const Settings& settings, Outcome& outcome) {
                         outcome.judge(document, validate(document, settings.validation), settings);
                     });
}

} // namespace navcheck::tool
