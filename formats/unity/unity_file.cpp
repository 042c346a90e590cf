#include "formats/unity/unity_file.hpp"
#include "base/encoding.hpp"
#include "base/foreign_formats.hpp"

namespace navcheck::unity {

File::File(const Source& source) {
    refuse_foreign_formats(source);
    content_ = SourceReader{source}.all();
    const std::string head = content_.substr(0, 4096);
    if (is_serialised(head) ||
        (head.find('\0') != std::string::npos && !looks_like_utf16(head) && !is_unity_text(ascii_start(head)))) {
        binary_.emplace(content_);
        return;
    }
    TextFile file = decode_text_file(source, std::move(content_));
    content_ = std::move(file.content);
    text_source_ = file.source;
    if (!is_unity_text(ascii_start(head))) {
        refuse(FailureKind::syntax,
               "this is neither Unity's YAML, which starts with %YAML and %TAG, nor one of its binary files");
    }
}

std::size_t File::count(ClassId kind) const {
    if (binary_) {
        return binary_->count(kind);
    }
    std::size_t found = 0;
    placing(
        [&] { for_each_object(content_, [&](const TextObject& object) { found += object.kind == kind ? 1U : 0U; }); });
    return found;
}

bool File::has(ClassId kind, FileId id) const {
    bool is_found = false;
    for_each_object(content_,
                    [&](const TextObject& object) { is_found = is_found || (object.kind == kind && object.id == id); });
    return is_found;
}

Fields File::object(ClassId kind, FileId id, std::string_view unwanted) const {
    if (binary_) {
        return binary_->object(kind, id, unwanted);
    }
    std::optional<TextObject> found;
    for_each_object(content_, [&](const TextObject& object) {
        if (object.kind == kind && (!found || object.id == id)) {
            found = object;
        }
    });
    return found.value_or(TextObject{}).parse();
}

void refuse_as_no_mesh(std::string message) {
    throw Refusal{{.kind = FailureKind::unsupported, .message = std::move(message), .not_a_mesh = true}};
}

} // namespace navcheck::unity
