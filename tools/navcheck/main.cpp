#include "base/interrupts.hpp"
#include "base/platform.hpp"
#include "tools/navcheck/program.hpp"

int main(int argc, char** argv) {
    navcheck::report_write_signals_as_errors();
    navcheck::defer_interrupts();
    navcheck::set_binary_mode(stdout);
    return navcheck::tool::run_program(navcheck::utf8_arguments(argc, argv));
}
