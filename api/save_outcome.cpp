#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "base/write_file.hpp"
#include "formats/table.hpp"

#include <navcheck/run.hpp>

namespace navcheck {
namespace {

bool holds_already(const std::filesystem::path& path, std::string_view bytes) {
    const Result<Source> old = Source::from_file(path, bytes.size());
    return old && SourceReader{*old}.all() == bytes;
}

} // namespace

Result<Encoded> encode_outcome(const Outcome& outcome, Format format, const RunSettings& settings, bool force) {
    if (outcome.document() == nullptr || (outcome.mesh().face_count() == 0 && !force)) {
        const bool is_unproven =
            outcome.document() != nullptr && outcome.report.status == Status::valid && outcome.refusals.empty();
        return Failure{FailureKind::unsupported,
                       is_unproven ? "the level was not checked for every error" : "the level is not valid"};
    }
    if (outcome.breaks_a_route() && !force) {
        return Failure{FailureKind::unsupported, "the level breaks a required route"};
    }
    return write_level({*outcome.level, format, settings.import, outcome.mesh().face_count() != 0});
}

Result<Encoded> save_outcome(const Outcome& outcome, const std::filesystem::path& path, const RunSettings& settings,
                             const SaveOptions& options) {
    return guarded([&] {
        const std::optional<Format> given = options.format ? options.format : settings.to;
        const std::optional<Format> format = given ? given : format_to_write(path);
        if (!format) {
            refuse(FailureKind::unsupported, "the extension names no format that is written; set the option to");
        }
        const Document* const document = outcome.document();
        if (options.replaces_source && document != nullptr &&
            !(row_of(*format).is_lossless && row_of(document->format).is_lossless)) {
            refuse(FailureKind::unsupported, "only .xml and .tok files may be written over; name another output");
        }
        RunSettings own = settings;
        own.import.gltf_as_text = own.import.gltf_as_text || to_lower(path_text(path.extension())) == ".gltf";
        Encoded encoded = value_or_refuse(encode_outcome(outcome, *format, own, options.force));
        if (options.replaces_source && holds_already(path, encoded.bytes)) {
            return encoded;
        }
        if (std::error_code ignored; options.make_folders) {
            std::filesystem::create_directories(path.parent_path(), ignored);
        }
        if (const std::optional<Failure> failure = write_file(path, encoded.bytes)) {
            throw Refusal{*failure};
        }
        return encoded;
    });
}

} // namespace navcheck
