#include "report/toml_file.hpp"
#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"

namespace navcheck {

TomlFile::TomlFile(std::filesystem::path path) : path_(std::move(path)) {
    const Result<std::string> text =
        guarded([&] { return decode_text(SourceReader{value_or_refuse(Source::from_file(path_))}.all()).text; });
    if (!text) {
        refuse(FailureKind::bad_value, "{}: {}", path_text(path_), text.failure().message);
    }
    try {
        root_ = toml::parse(*text);
    } catch (const toml::parse_error& error) {
        fail(error.source(), error.description());
    }
}

void TomlFile::fail(const toml::source_region& where, std::string_view problem) const {
    refuse(FailureKind::bad_value, "{}:{}:{}: {}", path_text(path_), where.begin.line, where.begin.column, problem);
}

} // namespace navcheck
