#include "posix/process.hpp"

#include <fmt/format.h>

namespace navcheck::test {

/// Runs under a cap on time and, where no sanitizer needs the address space, on memory.
class Hostile : public Program {
protected:
#ifdef NAVCHECK_SANITIZED
    static constexpr int many = 30'000;
    [[nodiscard]] Ran capped(const std::string& arguments) const { return start(arguments); }
#else
    static constexpr int many = 1'000'000;
    [[nodiscard]] Ran capped(const std::string& arguments) const {
        return start(arguments, [] { limit(RLIMIT_AS, 3'072'000'000); });
    }
#endif

    /// `many` lines from a pattern, in which {0} counts from 200, {1} from 4 in twos, and {2} from 5 in twos.
    static std::string lines(const std::string& pattern) {
        std::string text;
        for (int i = 0; i < many; ++i) {
            text += fmt::format(fmt::runtime(pattern), i + 200, 2 * i + 4, 2 * i + 5);
            text += '\n';
        }
        return text;
    }

    /// Writes big.xml: the square, with more lines before each of two closing tags.
    void grow(const std::string& vertex, const std::string& face) const {
        write("big.xml", replaced(replaced(xml_of(square()), "</tris>", lines(face) + "</tris>"), "</verts>",
                                  lines(vertex) + "</verts>"));
    }
};

TEST_F(Hostile, AMillionFaults) {
    grow("<vert x='{0}' y='0'/>", "");
    EXPECT_THAT(capped("big.xml").out, HasSubstr(std::to_string(many) + " errors"));
    const std::string json = capped("big.xml --format json").out;
    int places = 0;
    for (std::size_t at = json.find("\"line\""); at != std::string::npos; at = json.find("\"line\"", at + 1)) {
        ++places;
    }
    EXPECT_EQ(places, many);
}

TEST_F(Hostile, AMillionFacesOnOneEdge) {
    grow("<vert x='{0}' y='0'/><vert x='900' y='1'/>",
         "<tri edge0StartVert='0' edge1StartVert='2' edge2StartVert='{1}' edge0Connection='0'/>");
    EXPECT_EQ(capped("big.xml").exit_code, 1);
}

TEST_F(Hostile, AMillionFacesAtOnePointEndWithIncomplete) {
    grow("<vert x='{0}' y='-9'/><vert x='-7' y='-900'/>",
         "<tri edge0StartVert='0' edge1StartVert='{1}' edge2StartVert='{2}'/>");
    const Ran ran = capped("big.xml --max-work 50");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("multiple-fans"), HasSubstr("[incomplete]")));
}

TEST_F(Hostile, AHugeAttribute) {
    write("big.xml", "<mesh><mesh3D><verts><vert y='0' x='" + std::string(500UL * many, '7') +
                         "x'/></verts><tris/></mesh3D></mesh>");
    const Ran ran = capped("big.xml");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.out, HasSubstr("[bad-value]"));
    EXPECT_LT(ran.out.size(), 1000U);
}

TEST_F(Hostile, AMillionAttributesOnOneElement) {
    write("big.xml", replaced(xml_of(square()), "<vert ", "<vert " + lines("a{0}='1'")));
    const Ran ran = capped("big.xml");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.out, HasSubstr(std::to_string(many) + " warnings"));
}

TEST_F(Hostile, AHugeFileIsRefusedUnread) {
    std::filesystem::resize_file(folder / "good.xml", std::uintmax_t{3} << 30U);
    EXPECT_THAT(capped("good.xml").out, HasSubstr("limit of 2147483648"));
    EXPECT_THAT(capped("/dev/zero --max-size 1000000").out, HasSubstr("[limit]"));
}

#ifndef NAVCHECK_SANITIZED
TEST_F(Hostile, RunningOutOfMemoryIsAMessage) {
    write("big.xml", "<mesh>");
    std::filesystem::resize_file(folder / "big.xml", std::uintmax_t{1} << 30U);
    const Ran ran = start("big.xml good.xml", [] { limit(RLIMIT_AS, 307'200'000); });
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("out of memory"), HasSubstr("good.xml: valid")));
}
#endif

} // namespace navcheck::test
