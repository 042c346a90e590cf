#include <navcheck/diff.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const navcheck::Outcome outcome =
        navcheck::diff_files(argc > 2 ? argv[1] : "old.xml", argc > 2 ? argv[2] : "new.xml");
    for (const navcheck::Finding& finding : outcome.report.findings) {
        std::cout << finding.rule << ": " << finding.message << '\n'; // `finding.ground` has its polygons
    }
    return static_cast<int>(outcome.exit_code);
}
