#include "ingest/companions.hpp"

#include "base/text.hpp"
#include "io/encoding.hpp"
#include "io/source_reader.hpp"
#include "level.hpp"
#include "navmesh/refusal.hpp"

#include <algorithm>

namespace navcheck {
namespace {

std::filesystem::path portable_path(std::string_view name) {
    std::string portable{name};
    std::ranges::replace(portable, '\\', '/');
    return path_from_text(portable);
}

} // namespace

std::string read_companion(const Source& source, std::string_view name) {
    namespace fs = std::filesystem;
    if (const std::optional<Source> given = source.companion(portable_path(name))) {
        return SourceReader{*given}.all();
    }
    if (!source.is_file()) {
        refuse(FailureKind::io, "cannot read {}: the input is not a file, and so has no folder{}", in_quotes(name),
               source.has_companions() ? ", and no companion has that name" : "");
    }
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(source.path(), error).parent_path(), error);
    const fs::path path = fs::weakly_canonical(folder / portable_path(name), error);
    if (error || name.find('\0') != std::string_view::npos || std::ranges::mismatch(folder, path).in1 != folder.end()) {
        refuse(FailureKind::io, "{} is not below the file's own folder, and is not read", in_quotes(name));
    }
    if (!fs::is_regular_file(path, error)) {
        refuse(FailureKind::io, "cannot read {}: there is no such file beside this one", in_quotes(name));
    }
    return SourceReader{value_or_refuse(Source::from_file(path, std::max(default_max_size, source.size())))}.all();
}

std::vector<std::filesystem::path> export_companions(const Source& source, const ExportReader& reader) {
    if (reader.companion_names == nullptr) {
        return {};
    }
    const Result<std::vector<std::string>> names = guarded([&] {
        std::string content = SourceReader{source}.all();
        if (reader.is_text(content)) {
            content = decode_text(std::move(content)).text;
        }
        return reader.companion_names(content);
    });
    std::vector<std::filesystem::path> paths;
    for (const std::string& name : names ? *names : std::vector<std::string>{}) {
        paths.push_back(source.path().parent_path() / portable_path(name));
    }
    return paths;
}

} // namespace navcheck
