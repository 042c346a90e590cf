#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "base/utf8.hpp"
#include "support/meshes.hpp"

namespace navcheck::test {

TEST(Encodings, OnlyTheShortestFormOfACharacterIsUtf8) {
    for (const char* good :
         {"\x7f", "\xc2\x80", "\xe0\xa0\x80", "\xed\x9f\xbf", "\xf0\x90\x80\x80", "\xf4\x8f\xbf\xbf"}) {
        EXPECT_TRUE(is_utf8(good)) << printable(good);
    }
    for (const char* bad :
         {"\x80", "\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\xff"}) {
        EXPECT_FALSE(is_utf8(bad)) << printable(bad);
    }
    EXPECT_EQ(printable("\xe2\x82z\xe2\x82\xac"), "\\xe2\\x82z\xe2\x82\xac");
}

TEST(Encodings, Utf16JoinsPairsAndPlacesAHalf) {
    using namespace std::string_literals;
    EXPECT_EQ(decode_text("z\0z\0\x3d\xd8\0\xde"s).text, "zz\xf0\x9f\x98\x80");
    EXPECT_EQ(decode_text("\0z\0z\xd8\x3d\xde\0"s).text, "zz\xf0\x9f\x98\x80");
    for (const std::string& bytes : {"z\0z\0\x3d\xd8"s, "z\0z\0\x3d\xd8z\0"s, "z\0z\0\0\xdez\0"s}) {
        EXPECT_EQ(guarded([&] { return decode_text(bytes); }).failure().place.offset, 4U);
    }
}

} // namespace navcheck::test
