#include <navcheck/save.hpp>

#include <navcheck/write_file.hpp>
#include <navcheck/xml.hpp>

#include "baked_document.hpp"
#include "io/platform.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck {
namespace {

Encoded encode_or_refuse(const Document& document, Format format) {
    switch (format) {
    case Format::xml:
        return {value_or_refuse(write_xml(document)), markup_left_behind(document)};
    case Format::tok:
        return {value_or_refuse(write_tok(document)), markup_left_behind(document)};
    case Format::navbin:
        return {bake_document(document), markup_left_behind(document)};
    case Format::detour:
        refuse(FailureKind::unsupported, "writing for Detour needs write_detour() in navcheck::detour");
    case Format::obj:
        refuse(FailureKind::unsupported, "writing OBJ needs the importers: see write_obj() in navcheck::ingest");
    default:
        refuse(FailureKind::unsupported, "{} can be read, but not written", to_string(format));
    }
}

} // namespace

Result<Encoded> encode(const Document& document, Format format) {
    Result<Encoded> encoded = guarded([&] { return encode_or_refuse(document, format); });
    if (encoded || !document.source_map) {
        return encoded;
    }
    Failure failure = encoded.failure();
    Remark remark{.message = {}, .place = failure.place};
    document.source_map->locate(std::array{&remark});
    failure.place = remark.place;
    return failure;
}

Result<Encoded> save_file(const Document& document, const std::filesystem::path& path) {
    const std::optional<Format> format = format_of_extension(path);
    if (!format) {
        return Failure{FailureKind::unsupported, fmt::format("the extension of {} names no format", path_text(path))};
    }
    Result<Encoded> encoded = encode(document, *format);
    if (const std::optional<Failure> failure = encoded ? write_file(path, encoded->bytes) : std::nullopt) {
        return *failure;
    }
    return encoded;
}

} // namespace navcheck
