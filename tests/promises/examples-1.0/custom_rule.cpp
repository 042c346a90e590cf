#include <navcheck/load.hpp>
#include <navcheck/rule_context.hpp>

#include <iostream>

static void check_surfaces(navcheck::RuleContext& context) {
    for (const navcheck::FaceId face : context.mesh().face_ids()) {
        if (!context.mesh().attribute(face, navcheck::FaceAttribute::surface_type)) {
            context.report(face, "face has no surface type");
        }
    }
}

int main(int argc, char** argv) {
    navcheck::LoadOptions options;
    options.validation.rules.disable("island");
    options.validation.rules.add(
        {.name = "needs-surface", .severity = navcheck::Severity::warning, .check = check_surfaces});
    const auto loaded = navcheck::load_file(argc > 1 ? argv[1] : "level.xml", options);
    for (const navcheck::Finding& finding : loaded.report().findings) {
        std::cout << "line " << finding.place.line << ": " << finding.message << '\n';
    }
}
