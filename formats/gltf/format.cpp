#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/gltf.hpp"

namespace navcheck {
namespace {

Evidence recognise_gltf(const Sample& sample) {
    if (sample.head.starts_with("glTF")) {
        return Evidence::magic;
    }
    // A Lua table is a likely slip for a chunk that returns one, and never starts as JSON does.
    const std::string_view text = sample.text;
    const bool is_json =
        text.starts_with('{') && (sample.named != Format::lua || trim(text.substr(1)).starts_with('"'));
    return is_json ? Evidence::opening : Evidence::none;
}

#if defined(NAVCHECK_WITH_IMPORTERS)
constexpr ExportReader gltf_reader{.read = read_gltf_level, .is_binary = is_glb, .companion_names = gltf_buffer_names};
#else
constexpr ExportReader gltf_reader{
    .read = [](const ReaderInput&) -> LevelExport {
        refuse(FailureKind::unsupported, "reading gltf needs a navcheck that was built with NAVCHECK_WITH_IMPORTERS");
    },
    .is_binary = is_glb};
#endif

} // namespace

FormatRow gltf_format() {
    FormatRow row = export_row<gltf_reader>(Format::gltf, "gltf", ".glb .gltf", recognise_gltf);
#if defined(NAVCHECK_WITH_IMPORTERS)
    row.write = write_gltf_file;
#else
    row.writing_needs = "NAVCHECK_WITH_IMPORTERS";
#endif
    row.holds_links = true;
    row.is_in_metres = true;
    row.advice = advice_on_web_loaders;
    row.writes_every_extension = true;
    return row;
}

} // namespace navcheck
