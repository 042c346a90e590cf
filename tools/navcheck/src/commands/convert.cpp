#include "batch.hpp"
#include "commands/commands.hpp"
#include "destinations.hpp"
#include "validate/analysis.hpp"

namespace navcheck::tool {
namespace {

void convert_one(const Input& input, const Document& document, const Settings& settings, Outcome& outcome) {
    outcome.judge(document, validate(document, with_gates(settings.validation)), settings);
    if (outcome.exit_code == ExitCode::success || (settings.force && outcome.exit_code == ExitCode::rule_broken)) {
        write_output(input, document, settings, outcome);
    }
}

} // namespace

ExitCode run_convert(const Invocation& invocation) {
    const std::vector<Input> inputs = find_inputs(invocation);
    check_output_options(inputs, invocation.settings);
    return run_batch(invocation, inputs, convert_one);
}

} // namespace navcheck::tool
