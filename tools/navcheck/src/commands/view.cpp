#include <navcheck/write_file.hpp>

#include "base/text.hpp"
#include "batch.hpp"
#include "commands/commands.hpp"
#include "io/platform.hpp"
#include "output.hpp"
#include "view/scene.hpp"

namespace navcheck::tool {

ExitCode run_view(const Invocation& invocation) {
    const std::array inputs{only_input(invocation)};
    const std::filesystem::path path = invocation.settings.output.value_or("");
    const std::string extension = to_lower(path_text(path.extension()));
    if (path != "-" && extension != ".html" && extension != ".htm" && extension != ".svg") {
        usage_error("name a new picture with -o FILE.html or -o FILE.svg");
    }
    return run_batch(invocation, inputs,
                     [&](const Input& input, const Document& document, const Settings& settings, Outcome& outcome) {
                         ValidateOptions options = settings.validation;
                         options.max_findings = settings.max_findings.value_or(0);
                         outcome.report = validate(document, options);
                         if (outcome.report.status == Status::unreadable) {
                             throw std::bad_alloc{};
                         }
                         const Scene scene{path_text(input.path.filename()), document, outcome.report};
                         const std::string picture = extension == ".svg" ? draw_svg(scene) : draw_html(scene);
                         if (path == "-") {
                             Output out{stdout};
                             out.write(picture);
                             out.flush();
                         } else if (const std::optional<Failure> failure = write_file(path, picture)) {
                             return outcome.add_failure(*failure);
                         }
                         outcome.output = path_text(path);
                     });
}

} // namespace navcheck::tool
