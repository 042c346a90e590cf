#include "formats/navbin/baked_format.hpp"
#include "support/saved_level.hpp"
#include "support/tool.hpp"

#include <navcheck/baked.hpp>
#include <navcheck/load.hpp>

#include <cstring>

namespace navcheck::test {
namespace {

Result<BakedMesh> open_string(const std::string& file, Trust trust = Trust::none) {
    return open_baked(std::as_bytes(std::span{file}), trust);
}

std::string resealed(std::string file) {
    const std::uint64_t checksum = baked_checksum(file);
    std::memcpy(&file[baked_checksum_offset], &checksum, sizeof checksum);
    return file;
}

std::string golden(int version = 1) {
    return read_file(NAVCHECK_ROOT "/tests/data/version-" + std::to_string(version) + ".navbin");
}

} // namespace

TEST(Baked, TheGoldenVersionOneFileOpensWhole) {
    const std::string xml = read_file(NAVCHECK_ROOT "/tests/data/version-1.xml");
    EXPECT_EQ(encode(document_of(golden()), Format::xml)->bytes, xml);
    EXPECT_EQ(encode(document_of(xml), Format::navbin)->bytes, golden());
}

TEST(Baked, TheGoldenVersionTwoFileOpensWhole) {
    const std::string file = golden(2);
    const BakedMesh baked = *open_string(file);
    EXPECT_EQ(baked.mesh.face_count(), 4U);
    ASSERT_EQ(baked.links().size(), 1U);
    const Link link = baked.links().front();
    EXPECT_EQ(std::tie(link.name, link.from.at, link.to.at, link.both_ways, link.layers),
              std::tuple("Jump", Point{450, -100, 100}, Point{750, -100, 0}, false, 5U));
    EXPECT_EQ(baked.usual_filter().layers, 1U);
    EXPECT_EQ(baked.mesh.attribute(link.to.face, FaceAttribute::layers), 3);
    ASSERT_EQ(baked.marker_count(), 2U);
    EXPECT_EQ(baked.find_marker("Quay").value().ground.value().at, (Point{100, -100, 100}));
    EXPECT_FALSE(baked.find_marker("Buoy").value().ground);
    EXPECT_EQ(encode(document_of(file), Format::navbin)->bytes, file);
}

RC_GTEST_PROP(Baked, UsesTheArraysWhereTheyLieAndLosesNothing, ()) {
    std::mt19937 random = seeded();
    const Document document = document_of(
        replaced(with_sections(shuffled(random_level(random), random), "<a b='c'>d</a>"), "<tri ", "<tri e='f' "));
    const std::string file = encode(document, Format::navbin)->bytes;
    const Loaded loaded = load(document);
    for (const Trust trust : {Trust::none, Trust::full}) {
        const HalfEdgeMesh mesh = open_string(file, trust)->mesh;
        RC_ASSERT(std::ranges::equal(mesh.arrays().twins, loaded.mesh().arrays().twins));
        RC_ASSERT(static_cast<std::size_t>(reinterpret_cast<const char*>(mesh.arrays().vertices.data()) - file.data()) <
                  file.size());
    }
    RC_ASSERT(encode(document_of(file), Format::xml)->bytes == encode(document, Format::xml)->bytes);
}

TEST(Baked, KeepsARawBlock) {
    const std::string tok = read_file(NAVCHECK_ROOT "/fuzz/corpus/tok/raw-block");
    EXPECT_EQ(encode(document_of(encode(document_of(tok), Format::navbin)->bytes), Format::tok)->bytes, tok);
}

TEST(Baked, AnyDamageIsAnErrorAndAForgedChecksumStillGivesOnlyValidMeshes) {
    for (const std::string& file : {golden(1), golden(2)}) {
        for (std::size_t at = 0; at < file.size(); ++at) {
            EXPECT_FALSE(open_string(file.substr(0, at), Trust::full));
            for (const int bit : {1, 4, 128}) {
                std::string damaged = file;
                damaged[at] = static_cast<char>(damaged[at] ^ bit);
                EXPECT_FALSE(open_string(damaged)) << at;
                if (const Result<Document> forged = read_text(resealed(damaged))) {
                    EXPECT_TRUE(load(*forged, {.max_coord = largest_max_coord})) << at;
                    for (const Link& link : forged->links) {
                        EXPECT_LT(std::max(link.from.face, link.to.face).index(), forged->mesh.face_count()) << at;
                    }
                }
            }
        }
    }
}

TEST(Baked, PassesOverOnlyOptionalUnknownSections) {
    std::string file = replaced(golden(), "REST", "NEWS");
    EXPECT_THAT(open_string(resealed(file)).failure().message, HasSubstr("NEWS"));
    file[file.find("NEWS") + 4] = 0;
    EXPECT_TRUE(open_string(resealed(file)));
    EXPECT_THAT(encode({}, Format::navbin).failure().message, HasSubstr("only valid"));
}

} // namespace navcheck::test
