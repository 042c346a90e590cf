#include <navcheck/report_writer.hpp>
#include <navcheck/run.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const char* const path = argc > 1 ? argv[1] : "level.glb";
    auto settings = navcheck::configured_settings(path); // from the nearest navcheck.toml
    if (!settings) {
        std::cerr << settings.failure().message << '\n';
        return 2;
    }
    settings->task = navcheck::Task::repair;
    settings->fail_on = {"island"};

    const navcheck::Outcome outcome = navcheck::run_file(path, *settings);
    std::cout << *navcheck::write_report("json", {&outcome, 1});
    std::cout << outcome.mesh().face_count() << " faces to walk on\n";
    return static_cast<int>(outcome.exit_code);
}
