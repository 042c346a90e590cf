#include "base/refusal.hpp"
#include "formats/lua/lua_mesh.hpp"

namespace navcheck {
namespace {

Evidence recognise_lua(const Sample& sample) {
    if (sample.starts_with_one_of({"return", "local"}) || sample.first_word.starts_with("--")) {
        return Evidence::first_word;
    }
    return sample.is_other_binary() ? Evidence::ruled_out : Evidence::none;
}

#if defined(NAVCHECK_WITH_IMPORTERS)
constexpr ExportReader lua_reader{.read = read_lua_level};
#else
constexpr ExportReader lua_reader{.read = [](const ReaderInput&) -> LevelExport {
    refuse(FailureKind::unsupported, "reading lua needs a navcheck that was built with NAVCHECK_WITH_IMPORTERS");
}};
#endif

} // namespace

FormatRow lua_format() {
    FormatRow row = export_row<lua_reader>(Format::lua, "lua", ".mesh .mesh.lua", recognise_lua);
    row.runs_code = true;
    return row;
}

} // namespace navcheck
