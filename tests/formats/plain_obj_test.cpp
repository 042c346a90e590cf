#include <navcheck/load.hpp>

#include "formats/importing.hpp"

#include <fmt/format.h>

namespace navcheck::test {
namespace {

/// All that an import made of some text, in words. A tab before each line keeps it from the quick way.
std::string obj_outcome(const std::string& lines, const std::string& indent) {
    const std::string text = "o floor\n" + indent + replaced(lines, "\n", "\n" + indent);
    // So large a scale makes the last bit of a small number count.
    const ImportOptions options{.placement = {UpAxis::z, 1e8}};
    const Result<Document> document =
        read_document(Source::from_string(text), Format::obj, {.import = options, .readable = Readable::everything});
    if (!document) {
        return import_error(text, options);
    }
    std::string outcome = xml_of(document->mesh);
    for (const Finding& finding : validate(*document).findings) {
        outcome += fmt::format("{} at line {}\n", finding.rule, finding.place.line);
    }
    return outcome;
}

} // namespace

TEST(PlainObj, EveryChangeOfOneByteIsReadAsTheFullReaderDoes) {
    const std::string plain =
        "v 0 0 0\nv -1.25 0.000000015 3\r\nv 0.5 1e0 -0.0\nvt 0.5 -1\nf 1/1 2//3 3/1/1\nf 3 2 1\n";
    ASSERT_THAT(obj_outcome(plain, ""), HasSubstr("at line "));
    for (std::size_t at = 0; at < plain.size(); ++at) {
        for (const char byte : std::string{"019-+./e#\\ \t\r\nvfx,"}) {
            std::string changed = plain;
            changed[at] = byte;
            ASSERT_EQ(obj_outcome(changed, ""), obj_outcome(changed, "\t")) << changed;
        }
    }
}

RC_GTEST_PROP(PlainObj, DecimalsOfAnyLengthAreRoundedAsTheFullReaderDoes, ()) {
    std::mt19937 random = seeded();
    std::string text;
    for (int number = 0; number < 27; ++number) {
        text +=
            fmt::format("{}{:.{}f}{}", number % 3 == 0 ? "v " : "", std::uniform_real_distribution{-9.0, 9.0}(random),
                        pick(random, 0, 22), number % 3 == 2 ? '\n' : ' ');
    }
    text += "f 1 2 3 4 5 6 7 8\nf 1 2 3 4 5 6 7 8 9\nf 1 2 " +
            std::string{pick(random, 0, 3) == 0 ? "4294967299\n" : "9\n"};
    RC_ASSERT(obj_outcome(text, "") == obj_outcome(text, "\t"));
}

TEST(PlainObj, HalvesAreRoundedAwayFromZeroAndNothingLessIs) {
    const Document document =
        imported("v -2.5 0.49999999999999994 0\nv 2.5 -0.49999999999999994 0\nv 0.5 7.5 0\nf 1 2 3\n",
                 {.placement = {UpAxis::z, 1}});
    EXPECT_THAT(extent(document), ElementsAre(-3, 0, 0, 3, 8, 0));
}

} // namespace navcheck::test
