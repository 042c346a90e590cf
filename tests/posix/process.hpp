#pragma once

// This folder tests what only a POSIX system has: limits, signals, pipes, descriptors and terminals.

#include "support/tool.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace navcheck::test {

/// The real program, started without a shell in a Workspace's folder, and ended if it runs for two minutes.
class Process {
public:
    /// `prepare` runs in the new process just before the program does.
    Process(
        const std::filesystem::path& folder, const std::string& arguments,
        const std::function<void()>& prepare = [] {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    Ran wait();

private:
    std::filesystem::path folder_;
    pid_t id_ = 0;
};

class Program : public Workspace {
protected:
    Program() { write("good.xml", square()); }

    Ran start(
        const std::string& arguments, const std::function<void()>& prepare = [] {}) const {
        return Process{folder, arguments, prepare}.wait();
    }
};

// For `prepare`.
void redirect(int descriptor, const char* path, int flags = O_WRONLY | O_CREAT | O_APPEND);
void limit(int resource, rlim_t most);

} // namespace navcheck::test
