#include <navcheck/format.hpp>

#include "base/text.hpp"

#include <array>
#include <string>

namespace navcheck {
namespace {

constexpr std::array<std::string_view, 10> format_names{"xml",  "tok", "navbin", "detour", "obj",
                                                        "gltf", "lua", "omesh",  "faces",  "milkshape"};

constexpr std::array<std::pair<std::string_view, Format>, 9> extensions{{{".xml", Format::xml},
                                                                         {".tok", Format::tok},
                                                                         {".navbin", Format::navbin},
                                                                         {".obj", Format::obj},
                                                                         {".gltf", Format::gltf},
                                                                         {".glb", Format::gltf},
                                                                         {".mesh", Format::lua},
                                                                         {".mesh.lua", Format::lua},
                                                                         {".omesh", Format::omesh}}};

} // namespace

std::string_view to_string(Format format) {
    return format_names[static_cast<std::size_t>(format)];
}

std::optional<Format> format_named(std::string_view name) {
    for (std::size_t index = 0; index < format_names.size(); ++index) {
        if (format_names[index] == name) {
            return static_cast<Format>(index);
        }
    }
    return std::nullopt;
}

std::optional<Format> format_of_extension(const std::filesystem::path& path) {
    const std::u8string utf8 = path.filename().u8string();
    const std::string name = to_lower(std::string{utf8.begin(), utf8.end()});
    for (const auto& [extension, format] : extensions) {
        if (name.ends_with(extension)) {
            return format;
        }
    }
    return std::nullopt;
}

} // namespace navcheck
