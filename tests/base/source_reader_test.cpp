#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

using Sources = Workspace;

TEST_F(Sources, AFileThatShrinksWhileItIsRead) {
    write("big.xml", wheel(5000, 1'000'000));
    SourceReader reader{*Source::from_file(folder / "big.xml")};
    EXPECT_THAT(std::string{reader.from(0, 16)}, testing::StartsWith("<mesh>"));
    std::filesystem::resize_file(folder / "big.xml", 1000);
    EXPECT_THAT(guarded([&] { return reader.from(50'000, 16); }).failure().message, HasSubstr("changed while"));
}

} // namespace navcheck::test
