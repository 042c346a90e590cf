#include "posix/process.hpp"

#include <list>

namespace navcheck::test {

using Jobs = Program;

/// A pseudo-terminal, on which a program's output can be read as it comes.
class Terminal {
public:
    Terminal() : screen_(posix_openpt(O_RDWR | O_NOCTTY)) {
        grantpt(screen_);
        unlockpt(screen_);
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() { close(screen_); }

    void attach() const {
        redirect(1, ptsname(screen_), O_WRONLY | O_NOCTTY);
        dup2(1, 2);
    }

    /// All that is shown until `words` are, or the program ends.
    [[nodiscard]] std::string read_until(const std::string& words) const {
        std::string shown;
        for (char next = 0; !shown.ends_with(words) && ::read(screen_, &next, 1) == 1;) {
            shown += next;
        }
        return shown;
    }

private:
    int screen_;
};

TEST_F(Jobs, ALongRunShowsProgressOnATerminal) {
    const Terminal terminal;
    const Process waiting{folder, "good.xml -", [&] {
                              terminal.attach();
                              // An input that never ends.
                              std::array<int, 2> ends{};
                              if (pipe(ends.data()) == 0) {
                                  dup2(ends[0], 0);
                              }
                          }};
    EXPECT_THAT(terminal.read_until("s reading: -"), HasSubstr("[1/2] "));
}

TEST_F(Jobs, EveryCommandShowsProgressOnATerminalAndNoneInAPipe) {
    const auto with_slow_input = [] {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) == 0 && fork() == 0) {
            usleep(1'600'000);
            const std::string mesh = xml_of(square());
            _exit(::write(ends[1], mesh.data(), mesh.size()) > 0 ? 0 : 1);
        }
        close(ends[1]);
        dup2(ends[0], 0);
    };
    const std::array commands{"info -", "fix - --dry-run", "route - --start 1,1 --goal 2,2", "diff good.xml -"};
    std::list<Terminal> terminals;
    std::list<Process> processes;
    for (const char* const command : commands) {
        const Terminal& terminal = terminals.emplace_back();
        processes.emplace_back(folder, command, [&] {
            terminal.attach();
            with_slow_input();
        });
    }
    const Ran piped = start("fix - --dry-run", with_slow_input);
    EXPECT_EQ(piped.exit_code, 0);
    EXPECT_THAT(piped.out + piped.err, testing::Not(HasSubstr("\r")));
    for (const Terminal& terminal : terminals) {
        EXPECT_THAT(terminal.read_until(": -"), testing::ContainsRegex("\r[0-9]+s [a-z]+.*: -$"));
    }
}

TEST_F(Program, ColoursOnlyATerminalThatWantsIt) {
    for (const char* const no_colour : {"", "1"}) {
        const Terminal terminal;
        const Process process{folder, "good.xml", [&] {
                                  terminal.attach();
                                  setenv("NO_COLOR", no_colour, 1);
                              }};
        const std::string shown = terminal.read_until("faces");
        EXPECT_THAT(shown, HasSubstr("valid"));
        EXPECT_EQ(shown.find('\x1b') != std::string::npos, *no_colour == '\0');
    }
}

TEST_F(Program, ALongPathIsPrintedOnceForAPersonAndOnEveryLineForATool) {
    const std::string path = "levels/of/the/second/chapter/courtyard.xml";
    write(path, read_file(NAVCHECK_ROOT "/examples/courtyard-faulty.xml"));
    for (const std::string kind : {"xterm", "dumb"}) {
        const Terminal terminal;
        const Process process{folder, path + " --color never", [&] {
                                  terminal.attach();
                                  setenv("TERM", kind.c_str(), 1);
                              }};
        const std::string shown = terminal.read_until("in 16 faces");
        EXPECT_EQ(shown.find(path) == shown.rfind(path), kind == "xterm") << shown;
        EXPECT_THAT(shown, HasSubstr((kind == "xterm" ? "\n  " : path + ":") + "26:4: error: face 3"));
    }
    EXPECT_THAT(start(path).out, HasSubstr("\n" + path + ":26:4: error: face 3"));
}

} // namespace navcheck::test
