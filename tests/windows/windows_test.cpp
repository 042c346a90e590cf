// What only Windows has. These run the command in this process, but for the console and --watch.

#include "support/tool.hpp"

#include "base/platform.hpp"

#include <chrono>
#include <fstream>
#include <thread>

#include <windows.h>

namespace navcheck::test {

class Windows : public Workspace {
protected:
    Windows() { write("Dock.xml", square()); }

    [[nodiscard]] Names paths_in(const std::string& arguments) const {
        const nlohmann::json report = nav(arguments + " --format json").json();
        Names paths;
        std::ranges::transform(report.at("files"), std::back_inserter(paths),
                               [](const auto& file) { return file.at("path"); });
        return paths;
    }

    /// Starts the real program, with both its outputs on a file or else on a hidden console of its own.
    [[nodiscard]] HANDLE start(const std::wstring& arguments, HANDLE file = nullptr) const {
        STARTUPINFOW handles{.cb = sizeof handles,
                             .dwFlags = file != nullptr ? STARTF_USESTDHANDLES : 0U,
                             .hStdOutput = file,
                             .hStdError = file};
        SetHandleInformation(file, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        std::wstring line = L'"' + std::filesystem::absolute(NAVCHECK_TOOL).native() + L"\" " + arguments;
        PROCESS_INFORMATION child{};
        EXPECT_TRUE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, file != nullptr, CREATE_NO_WINDOW, nullptr,
                                   folder.c_str(), &handles, &child));
        CloseHandle(child.hThread);
        return child.hProcess;
    }

    static void stop(HANDLE process) {
        TerminateProcess(process, 0);
        WaitForSingleObject(process, INFINITE);
        CloseHandle(process);
    }

    template <class Condition>
    static bool comes_true(Condition holds) {
        for (int tries = 0; tries < 600; ++tries) {
            if (holds()) {
                return true;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
        }
        return false;
    }
};

TEST_F(Windows, NamesThatDifferInCaseAreOneFile) {
    write("other/dock.xml", square());
    for (const char* const arguments :
         {"convert Dock.xml other/dock.xml --out-dir out --to tok", "Dock.xml --report json=DOCK.XML",
          "Dock.xml --report json=\xc3\x84.txt --report sarif=\xc3\xa4.TXT"}) {
        const Ran ran = nav(arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.err, HasSubstr("would"));
    }
    EXPECT_THAT(list("."), ElementsAre("Dock.xml", "other"));
    std::filesystem::create_hard_link(folder / "Dock.xml", folder / "hard.json");
    EXPECT_THAT(nav("Dock.xml --report json=hard.json").err, HasSubstr("would replace"));
}

TEST_F(Windows, WildcardsInPathsAreExpandedAndThoseInOptionsAreNot) {
    for (const char* const name : {"a [1]/one.XML", "a [1]/two.tok", "b/one.xml", "b/sub/three.xml"}) {
        write(name, square());
    }
    EXPECT_THAT(paths_in("*.xml"), ElementsAre("Dock.xml"));
    EXPECT_THAT(paths_in("*\\o?e.xml"), ElementsAre("a [1]/one.XML", "b/one.xml"));
    EXPECT_THAT(paths_in("'a [1]*/one.xml'"), ElementsAre("a [1]/one.xml"));
    EXPECT_THAT(paths_in("b --exclude *.tok"), ElementsAre("b/one.xml", "b/sub/three.xml"));
    EXPECT_EQ(nav("*.obj").exit_code, 2);
}

TEST_F(Windows, GlobsIgnoreCaseAndTakeBackslashes) {
    write("levels/Old/a.xml", square());
    write("levels/b.xml", square());
    EXPECT_THAT(paths_in("levels --exclude old\\*.XML"), ElementsAre("levels/b.xml"));
    write("navcheck.toml", "[[override]]\npaths = ['LEVELS\\old']\nmax-coord = 5\n");
    EXPECT_EQ(nav("levels/b.xml").exit_code, 0);
    EXPECT_EQ(nav("levels\\Old\\a.xml").exit_code, 1);
}

TEST_F(Windows, ANameThatIsNotUnicodeCostsOnlyItsOwnFile) {
    write("bad.gltf",
          replaced(read_file(NAVCHECK_ROOT "/examples/bank.gltf"), "data:application", "%FF.bin\",\"x\":\""));
    const nlohmann::json summary = nav("bad.gltf Dock.xml --format json").json().at("summary");
    EXPECT_EQ(summary.at("unreadable"), 1);
    EXPECT_EQ(summary.at("valid"), 1);
}

TEST_F(Windows, AbsoluteAndLongPathsArePrintedPlainly) {
    write("sub/faulty.xml", read_file(NAVCHECK_ROOT "/examples/courtyard-faulty.xml"));
    const std::string plain = path_text(folder / "sub/faulty.xml");
    const std::string prefixed = "'\\\\?\\" + (folder / "sub/faulty.xml").make_preferred().string() + "'";
    EXPECT_THAT(paths_in(prefixed), ElementsAre(plain));
    write("elsewhere/empty", "");
    EXPECT_THAT(nav(prefixed + " --format sarif", "../empty", "elsewhere").out,
                HasSubstr("\"file:///" + plain.substr(0, 3)));
    EXPECT_THAT(nav(prefixed + " --format sarif").out, HasSubstr("\"sub/faulty.xml\""));
}

TEST_F(Windows, NulTakesAnyOutput) {
    EXPECT_EQ(nav("convert Dock.xml -o NUL --to tok --report json=nul").exit_code, 0);
    EXPECT_THAT(list("."), ElementsAre("Dock.xml"));
}

TEST_F(Windows, TheConsoleShowsNamesAsTheyAreSpelt) {
    const std::wstring name = L"\u00e4\u0416.xml";
    std::filesystem::rename(folder / "Dock.xml", folder / name);
    const HANDLE watcher = start(name + L" --watch --color always");
    FreeConsole();
    EXPECT_TRUE(comes_true([&] { return AttachConsole(GetProcessId(watcher)); }));
    const HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                      nullptr, OPEN_EXISTING, 0, nullptr);
    std::wstring shown(400, L' ');
    EXPECT_TRUE(comes_true([&] {
        DWORD count = 0;
        ReadConsoleOutputCharacterW(screen, shown.data(), shown.size(), {0, 0}, &count);
        return shown.find(L"watching") != std::wstring::npos;
    }));
    EXPECT_NE(shown.find(name), std::wstring::npos);
    DWORD mode = 0;
    GetConsoleMode(screen, &mode);
    EXPECT_NE(mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0U);
    CloseHandle(screen);
    FreeConsole();
    stop(watcher);
}

TEST_F(Windows, WatchingSeesAnEditOfTheSameSizeWithinTheSameSecond) {
    const auto write_at = [&](const std::string& text, DWORD ticks) {
        const HANDLE file =
            CreateFileW((folder / "next").c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, 0, nullptr);
        DWORD written = 0;
        WriteFile(file, text.data(), text.size(), &written, nullptr);
        const std::uint64_t time = 133'000'000'000'000'000 + ticks;
        const FILETIME stamp{static_cast<DWORD>(time), static_cast<DWORD>(time >> 32U)};
        SetFileTime(file, nullptr, nullptr, &stamp);
        CloseHandle(file);
        std::filesystem::rename(folder / "next", folder / "Dock.xml");
    };
    const auto comes_to_say = [&](const std::string& words) {
        return comes_true([&] { return read("log").find(words) != std::string::npos; });
    };
    const std::string sound = read("Dock.xml");
    write_at(sound, 1'000'000);
    const HANDLE log = CreateFileW((folder / "log").c_str(), FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                   nullptr, CREATE_ALWAYS, 0, nullptr);
    const HANDLE watcher = start(L"Dock.xml --watch", log);
    EXPECT_TRUE(comes_to_say("watching"));
    write_at(replaced(sound, "<mesh>", "<mess>"), 2'000'000);
    EXPECT_TRUE(comes_to_say("unreadable"));
    stop(watcher);
    CloseHandle(log);
}

} // namespace navcheck::test
