#include "base/foreign_formats.hpp"
#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace navcheck {
namespace {

struct Clues {
    std::string head;
    /// The head as text.
    std::string text;
    /// In lower case.
    std::string extension;

    [[nodiscard]] bool starts_with(std::initializer_list<std::string_view> starts) const {
        return std::ranges::any_of(starts, [&](std::string_view start) { return head.starts_with(start); });
    }
    [[nodiscard]] bool is_binary() const { return head.find('\0') != std::string::npos && !looks_like_utf16(head); }
    /// What follows, if the text starts with this word and a blank.
    [[nodiscard]] std::string_view after(std::string_view word) const {
        const bool found = text.starts_with(word) && text.size() > word.size() && is_blank(text[word.size()]);
        return found ? trim(std::string_view{text}.substr(word.size())) : std::string_view{};
    }
};

struct ForeignFormat {
    std::string_view name;
    std::string_view remedy;
    bool (*matches)(const Clues&);
};

constexpr std::string_view export_again = "export it as glTF or OBJ";
constexpr std::string_view export_polygons =
    "export its polygons as OBJ or glTF, or check the level that it was baked from";

constexpr std::array<ForeignFormat, 7> foreign_formats{{
    // Assimp 5.2 takes a first byte of 10 for the end of the header, and so misreads Blender's.
    {"a PLY file", export_again, [](const Clues& file) { return !file.after("ply").empty(); }},
    {"a Blender file", export_again,
     [](const Clues& file) {
         return file.starts_with({"BLENDER"}) ||
                (file.extension == ".blend" && file.starts_with({"\x1f\x8b", "\x28\xb5\x2f\xfd"}));
     }},
    {"a Detour tile cache", "it holds layers of heights and no polygons, so save the mesh that the game builds from it",
     [](const Clues& file) {
         return file.is_binary() && file.starts_with({"TEST", "TSET", "RLTD", "DTLR"});
     }},
    {"the saved state of a Detour tile", "it holds only flags and areas, so give the tiles themselves",
     [](const Clues& file) {
         return file.is_binary() && file.starts_with({"SMND", "DNMS"});
     }},
    {"a voxel file of recast4j or DotRecast", "save the mesh that is built from it",
     [](const Clues& file) {
         return file.is_binary() && file.starts_with({"LXOV", "VOXL"});
     }},
    {"a Source engine .nav", export_polygons,
     [](const Clues& file) { return file.starts_with({"\xce\xfa\xed\xfe"}) && file.extension == ".nav"; }},
    {"a Unity asset bundle", "give the scene or the NavMesh .asset from the project",
     [](const Clues& file) {
         return file.starts_with({"UnityFS", "UnityWeb", "UnityRaw"});
     }},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> archives{{{"\x1f\x8b", "gzip"},
                                                                                 {"PK\x03\x04", "zip"},
                                                                                 {"BZh", "bzip2"},
                                                                                 {"\xfd\x37zXZ", "xz"},
                                                                                 {"\x28\xb5\x2f\xfd", "zstd"},
                                                                                 {"7z\xbc\xaf", "7-Zip"},
                                                                                 {"\x04\x22\x4d\x18", "LZ4"}}};

} // namespace

bool has_size_of_binary_stl(std::string_view head, std::uint64_t size) {
    return head.size() >= 84 && size == 84 + 50 * std::uint64_t{ByteView{head}.u32(80)};
}

void refuse_foreign_formats(const Source& source) {
    const std::string head = head_of(source);
    if (head.empty()) {
        refuse(FailureKind::syntax, "the file is empty");
    }
    if (head.starts_with("version https://git-lfs")) {
        refuse(FailureKind::unsupported, "the file is a Git LFS pointer, not the mesh; run `git lfs pull`");
    }
    const Clues clues{head, ascii_start(head), to_lower(path_text(source.path().extension()))};
    for (const ForeignFormat& format : foreign_formats) {
        if (format.matches(clues)) {
            refuse(FailureKind::unsupported, "this is {}, which navcheck does not read; {}", format.name,
                   format.remedy);
        }
    }
    for (const auto& [magic, name] : archives) {
        if (head.starts_with(magic)) {
            refuse(FailureKind::unsupported, "the file is compressed with {}; unpack it first", name);
        }
    }
}

} // namespace navcheck
