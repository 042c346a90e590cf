#include "base/utf8.hpp"
#include "command_line.hpp"
#include "io/platform.hpp"
#include "navmesh/refusal.hpp"
#include "output.hpp"

#include <cstdio>

namespace {

int fail(const char* message) {
    static_cast<void>(std::fprintf(stderr, "navcheck: %s\n", message));
    return static_cast<int>(navcheck::tool::ExitCode::trouble);
}

} // namespace

int main(int argc, char** argv) {
    using namespace navcheck;
    try {
        report_write_signals_as_errors();
        set_binary_mode(stdout);
        return static_cast<int>(tool::run_command_line(utf8_arguments(argc, argv)));
    } catch (const tool::OutputClosed&) {
        return static_cast<int>(tool::ExitCode::trouble);
    } catch (const Refusal& refusal) {
        return fail(printable(refusal.failure.message).c_str());
    } catch (const std::bad_alloc&) {
        return fail("out of memory");
    } catch (const std::exception& error) {
        return fail(printable(error.what()).c_str());
    }
}
