#include "io/source_reader.hpp"
#include "navmesh/refusal.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

/// Runs under a cap on time and, where no sanitizer needs the address space, on memory.
class Hostile : public Workspace {
protected:
#ifdef NAVCHECK_SANITIZED
    static constexpr int many = 30'000;
    [[nodiscard]] Ran capped(const std::string& command) const {
        return sh("nav() { timeout 120 navcheck \"$@\"; }\n" + command);
    }
#else
    static constexpr int many = 1'000'000;
    [[nodiscard]] Ran capped(const std::string& command) const {
        return sh("ulimit -v 3000000; nav() { timeout 120 navcheck \"$@\"; }\n" + command);
    }
#endif

    Hostile() { write("good.xml", square()); }

    /// Writes big.xml: the square, with `many` more lines from an awk pattern before each of two closing tags.
    void grow(const std::string& vertex, const std::string& face) const {
        write("grow.awk", "/<\\/verts>/ { for (i = 0; i < n; i++) printf \"" + vertex +
                              "\\n\", i + 200 }\n/<\\/tris>/ { for (i = 0; i < n; i++) printf \"" + face +
                              "\\n\", 2 * i + 4, 2 * i + 5 }\n1");
        ASSERT_EQ(sh("awk -v n=" + std::to_string(many) + " -f grow.awk good.xml > big.xml").exit_code, 0);
    }
};

TEST_F(Hostile, AMillionFaults) {
    grow("<vert x='%d' y='0'/>", "");
    EXPECT_THAT(capped("nav big.xml").out, HasSubstr(std::to_string(many) + " errors"));
    EXPECT_EQ(capped("set -o pipefail; nav big.xml --format json | grep -c '\"line\"'").out,
              std::to_string(many) + "\n");
}

TEST_F(Hostile, AMillionFacesOnOneEdge) {
    grow("<vert x='%d' y='0'/><vert x='900' y='1'/>",
         "<tri edge0StartVert='0' edge1StartVert='2' edge2StartVert='%d' edge0Connection='0'/>");
    EXPECT_EQ(capped("nav big.xml").exit_code, 1);
}

TEST_F(Hostile, AMillionFacesAtOnePointEndWithIncomplete) {
    grow("<vert x='%d' y='-9'/><vert x='-7' y='-900'/>",
         "<tri edge0StartVert='0' edge1StartVert='%d' edge2StartVert='%d'/>");
    const Ran ran = capped("nav big.xml --max-work 50");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("multiple-fans"), HasSubstr("[incomplete]")));
}

TEST_F(Hostile, AHugeAttribute) {
    const Ran ran =
        capped("{ printf '<mesh><mesh3D><verts><vert y=\"0\" x=\"'; head -c " + std::to_string(500L * many) +
               " /dev/zero | tr '\\0' 7;"
               "printf 'x\"/></verts><tris/></mesh3D></mesh>'; } > big.xml; nav big.xml");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.out, HasSubstr("[bad-value]"));
    EXPECT_LT(ran.out.size(), 1000U);
}

TEST_F(Hostile, AMillionAttributesOnOneElement) {
    const Ran ran = capped("{ sed 3q good.xml; echo '<vert'; seq -f 'a%.0f=\"1\"' " + std::to_string(many) +
                           "; sed '1,3d; 4s/<vert//' good.xml; } > big.xml; nav big.xml");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.out, HasSubstr(std::to_string(many) + " warnings"));
}

TEST_F(Hostile, AFileThatShrinksWhileItIsRead) {
    write("big.xml", wheel(5000, 1'000'000));
    SourceReader reader{*Source::from_file(folder / "big.xml")};
    EXPECT_THAT(std::string{reader.from(0, 16)}, testing::StartsWith("<mesh>"));
    std::filesystem::resize_file(folder / "big.xml", 1000);
    EXPECT_THAT(guarded([&] { return reader.from(50'000, 16); }).failure().message, HasSubstr("changed while"));
}

TEST_F(Hostile, PipesLinksAndDevices) {
    EXPECT_EQ(capped("nav <(sleep 0.2; cat good.xml)").exit_code, 0);
    EXPECT_THAT(capped("mkfifo idle.xml; nav idle.xml").out, HasSubstr("nothing writes to"));
    EXPECT_EQ(capped("mkfifo late; (sleep 0.2; cat good.xml > late) & nav late").exit_code, 0);
    EXPECT_THAT(capped("ln -s . again; nav .").out, HasSubstr("1 valid, 0 invalid, 0 unreadable; 1 skipped"));
    EXPECT_EQ(capped("ln -s loop.xml loop.xml; nav .").exit_code, 2);
    EXPECT_THAT(capped("nav /dev/zero --max-size 1000000").out, HasSubstr("[limit]"));
}

TEST_F(Hostile, AClosedOutputPipeEndsQuietly) {
    grow("<vert x='%d' y='0'/>", "");
    const Ran ran = capped("nav big.xml good.xml --max-findings 20000 | head -n 1 >/dev/null; exit ${PIPESTATUS[0]}");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_EQ(ran.err, "");
}

using Jobs = Workspace;

TEST_F(Jobs, ChangeNothingInTheOutput) {
    std::mt19937 random{1};
    for (int i = 0; i < 120; ++i) {
        write("in/" + std::to_string(i) + ".xml",
              i % 7 == 0 ? "<mesh" : xml_of(i % 2 == 0 ? random_soup(random) : random_level(random, 12)));
    }
    for (const std::string command : {"navcheck in", "navcheck fix in --out-dir out --to tok --format json"}) {
        const Ran one = sh(command + " --jobs 1");
        const Ran several = sh(command + " --jobs 5");
        EXPECT_EQ(several.exit_code, 2);
        EXPECT_EQ(several.out, one.out);
        EXPECT_EQ(several.err, "");
    }
}

TEST_F(Jobs, ALongRunShowsProgressOnATerminal) {
    write("good.xml", square());
    EXPECT_THAT(sh("script -qc '(sleep 2; cat good.xml) | navcheck good.xml -' /dev/null").out,
                HasSubstr("[1/2] 1s -"));
}

} // namespace navcheck::test
