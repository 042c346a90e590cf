// The command's entry point in WebAssembly. imports.js has the functions that it asks of its host.

#include "base/platform.hpp"
#include "tools/navcheck/program.hpp"

#include <ctime>

extern "C" {
bool navcheck_host_listens();
void navcheck_host_progress(const char* file, std::size_t done, std::size_t total, const char* doing,
                            std::size_t length, double share);
void navcheck_host_sleep(double milliseconds);

// Emscripten's own spins, which would have --watch take a whole core.
int nanosleep(const timespec* wanted, timespec* /*left*/) {
    navcheck_host_sleep(1e3 * static_cast<double>(wanted->tv_sec) + static_cast<double>(wanted->tv_nsec) / 1e6);
    return 0;
}
}

int main(int argc, char** argv) {
    using navcheck::tool::ProgressListener;
    const auto tell_host = [](const navcheck::tool::RunProgress& now) {
        navcheck_host_progress(now.file.c_str(), now.done, now.total, now.doing.data(), now.doing.size(),
                               now.share.value_or(-1));
    };
    return navcheck::tool::run_program(navcheck::utf8_arguments(argc, argv),
                                       navcheck_host_listens() ? tell_host : ProgressListener{});
}
