// Level exports are recognised here, and not in ingest/, so that a build without the importers can name them.

#include "api/format_code.hpp"
#include "base/text.hpp"
#include "io/encoding.hpp"
#include "io/foreign_formats.hpp"

namespace navcheck {
namespace {

/// Other programs use the extensions of the text formats for binary files. A run of zeros is damage instead.
bool is_other_binary(std::string_view head) {
    return !looks_like_utf16(head) && head.substr(0, 32).find('\0') != std::string_view::npos &&
           head.find_first_not_of('\0') != std::string_view::npos;
}

Evidence first_word_if(bool holds) {
    return holds ? Evidence::first_word : Evidence::none;
}

} // namespace

Evidence formats::recognise_obj(const Sample& sample) {
    const bool has_statement = sample.starts_with_one_of({"v", "vt", "vn", "f", "o", "g", "s", "mtllib", "usemtl"});
    if (!has_statement && is_other_binary(sample.head)) {
        return Evidence::ruled_out;
    }
    return sample.named == Format::obj ? Evidence::telling_extension : first_word_if(has_statement);
}

Evidence formats::recognise_gltf(const Sample& sample) {
    if (sample.head.starts_with("glTF")) {
        return Evidence::magic;
    }
    // A Lua table is a likely slip for a chunk that returns one, and never starts as JSON does.
    const std::string_view text = sample.text;
    const bool is_json =
        text.starts_with('{') && (sample.named != Format::lua || trim(text.substr(1)).starts_with('"'));
    return is_json ? Evidence::opening : Evidence::none;
}

Evidence formats::recognise_fbx(const Sample& sample) {
    return sample.head.starts_with("Kaydara FBX") || sample.text.starts_with("; FBX") ? Evidence::magic
                                                                                      : Evidence::none;
}

Evidence formats::recognise_collada(const Sample& sample) {
    const auto mentions = [&](std::string_view tag) { return sample.text.find(tag) != std::string::npos; };
    // Named .xml, it is left to the XML reader, so that a folder skips it like any other document.
    const bool by_root = mentions("<COLLADA") && !mentions("<mesh3D") && sample.named != Format::xml;
    // A long comment can put the root beyond the sample.
    const bool by_name = sample.named == Format::collada && !mentions("<mesh");
    return sample.text.starts_with('<') && (by_root || by_name) ? Evidence::layout : Evidence::none;
}

Evidence formats::recognise_stl(const Sample& sample) {
    // Its free bytes can look like the start of a .tok.
    if (has_size_of_binary_stl(sample.head, sample.size) && sample.head.find('\0') != std::string::npos &&
        !sample.head.starts_with(std::string_view{"mesh\0", 5})) {
        return Evidence::magic;
    }
    return first_word_if(sample.first_word == "solid");
}

Evidence formats::recognise_lua(const Sample& sample) {
    if (sample.starts_with_one_of({"return", "local"}) || sample.first_word.starts_with("--")) {
        return Evidence::first_word;
    }
    return is_other_binary(sample.head) ? Evidence::ruled_out : Evidence::none;
}

Evidence formats::recognise_omesh(const Sample& sample) {
    if (sample.named == Format::omesh) {
        return Evidence::telling_extension;
    }
    return first_word_if(!sample.starts_with_label() &&
                         sample.starts_with_one_of({"version", "material", "box", "roundedbox", "plane", "wedge",
                                                    "stairs", "sphere", "icosphere", "cylinder", "cone", "capsule",
                                                    "torus", "tube", "disc", "arch", "extrude", "revolve"}));
}

Evidence formats::recognise_faces(const Sample& sample) {
    return first_word_if(sample.starts_with_label() && sample.first_word == "vertex");
}

Evidence formats::recognise_milkshape(const Sample& sample) {
    return first_word_if(sample.text.starts_with("// MilkShape") ||
                         (sample.starts_with_label() && sample.starts_with_one_of({"frames", "frame", "meshes"})));
}

} // namespace navcheck
