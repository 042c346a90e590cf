#include "toml_file.hpp"

#include "io/encoding.hpp"
#include "io/source_reader.hpp"

namespace navcheck::tool {

TomlFile::TomlFile(std::filesystem::path path) : path_(std::move(path)) {
    const Result<std::string> text =
        guarded([&] { return decode_text(SourceReader{value_or_refuse(Source::from_file(path_))}.all()).text; });
    if (!text) {
        usage_error("{}: {}", path_text(path_), text.failure().message);
    }
    try {
        root_ = toml::parse(*text);
    } catch (const toml::parse_error& error) {
        fail(error.source(), error.description());
    }
}

void TomlFile::fail(const toml::source_region& where, std::string_view problem) const {
    usage_error("{}:{}:{}: {}", path_text(path_), where.begin.line, where.begin.column, problem);
}

std::string path_from_folder_of(const std::filesystem::path& file, const std::filesystem::path& path) {
    const auto whole = [](const std::filesystem::path& of) { return std::filesystem::absolute(of).lexically_normal(); };
    return path_text(whole(path).lexically_proximate(whole(file).parent_path()));
}

} // namespace navcheck::tool
