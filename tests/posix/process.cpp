#include "posix/process.hpp"

#include <csignal>

#include <sys/wait.h>

namespace navcheck::test {

void redirect(int descriptor, const char* path, int flags) {
    if (dup2(open(path, flags, 0600), descriptor) < 0) {
        _exit(126);
    }
}

void limit(int resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
}

Process::Process(const std::filesystem::path& folder, const std::string& arguments,
                 const std::function<void()>& prepare)
    : folder_(folder) {
    const char* const other_build = std::getenv("NAVCHECK_TEST_TOOL");
    Names words = split_arguments(arguments);
    words.insert(words.begin(), other_build != nullptr ? other_build : NAVCHECK_TOOL);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error{"cannot start a process"};
    }
    if (id_ == 0) {
        std::filesystem::current_path(folder);
        redirect(0, "/dev/null", O_RDONLY);
        redirect(1, "../out", O_WRONLY | O_CREAT | O_TRUNC);
        redirect(2, "../err", O_WRONLY | O_CREAT | O_TRUNC);
        unsetenv("NO_COLOR");
        setenv("TERM", "xterm", 1);
        alarm(120);
        prepare();
        execv(pointers[0], pointers.data());
        _exit(127);
    }
}

Process::~Process() {
    if (id_ > 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

Ran Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder_ / "../out"), read_file(folder_ / "../err")};
}

} // namespace navcheck::test
