#include "engine_files.hpp"
#include "invariants.hpp"

namespace navcheck::test {

TEST(EngineFiles, CutShortOrChangedAreRefusedOrGiveSoundGround) {
    std::mt19937 random{1};
    std::size_t refused = 0;
    std::size_t read = 0;
    for (const Format format : {Format::detour, Format::godot, Format::polyanya}) {
        for (const auto& entry :
             std::filesystem::directory_iterator{NAVCHECK_ROOT "/fuzz/corpus/" + std::string{to_string(format)}}) {
            const std::string whole = read_file(entry.path());
            for (std::size_t size = 0; size < whole.size(); size += 1 + whole.size() / 150) {
                const Source cut = Source::from_string(whole.substr(0, size));
                fuzz::check_engine_file(cut, format);
                if (format == Format::detour) {
                    EXPECT_FALSE(import_engine_file(cut, format)) << entry.path() << " cut at " << size;
                }
                std::string changed = whole;
                changed[size] = static_cast<char>(size % 2 == 0 ? random() : '0' + random() % 10);
                fuzz::check_engine_file(Source::from_string(changed), format);
                ++(import_engine_file(Source::from_string(changed), format) ? read : refused);
            }
        }
    }
    EXPECT_GT(refused, 100);
    EXPECT_GT(read, 100);
}

} // namespace navcheck::test
