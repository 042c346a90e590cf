#include "formats/unity/text_file.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#if defined(NAVCHECK_WITH_YAML)
#include <yaml.h>
#endif

namespace navcheck::unity {
namespace {

constexpr std::string_view heading_start = "--- !u!";

/// Where the next line starts, whichever way lines end.
std::size_t after_line(std::string_view text, std::size_t at) {
    const auto* const end =
        std::find_if(text.data() + at, text.data() + text.size(), [](char c) { return c == '\n' || c == '\r'; });
    at = static_cast<std::size_t>(end - text.data());
    return std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
}

std::size_t next_heading(std::string_view text, std::size_t from) {
    std::size_t at = text.find(heading_start, from);
    while (at != std::string_view::npos && at != 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
        at = text.find(heading_start, at + 1);
    }
    return std::min(at, text.size());
}

TextObject read_heading(std::string_view line, std::uint64_t offset) {
    std::string_view rest = trim(line.substr(heading_start.size()));
    const auto take_word = [&] {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        rest = trim(rest.substr(word.size()));
        return word;
    };
    const std::int64_t kind = integer_from_text(take_word(), "the class of this object", offset);
    const std::string_view anchor = take_word();
    if (!anchor.starts_with('&') || (!rest.empty() && rest != "stripped")) {
        refuse_at(offset, FailureKind::syntax, "an object's heading is `--- !u!CLASS &ID`, and this is {}",
                  in_quotes(trim(line)));
    }
    return {static_cast<ClassId>(std::clamp<std::int64_t>(kind, 0, INT32_MAX)),
            integer_from_text(anchor.substr(1), "the id of this object", offset), !rest.empty(), offset};
}

#if defined(NAVCHECK_WITH_YAML)

class BodyParser {
public:
    explicit BodyParser(const TextObject& object) : object_(object) {
        if (yaml_parser_initialize(&parser_) == 0) {
            throw std::bad_alloc{};
        }
        yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(object.body.data()),
                                     object.body.size());
    }
    BodyParser(const BodyParser&) = delete;
    BodyParser& operator=(const BodyParser&) = delete;
    ~BodyParser() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    /// The body is a map with one key, the name of the class. That key's value is the object.
    Fields run() {
        while (next() != YAML_STREAM_END_EVENT) {
            switch (event_.type) {
            case YAML_SCALAR_EVENT:
                add_scalar();
                break;
            case YAML_MAPPING_START_EVENT:
            case YAML_SEQUENCE_START_EVENT:
                open_group();
                break;
            case YAML_MAPPING_END_EVENT:
            case YAML_SEQUENCE_END_EVENT:
                close_group();
                break;
            case YAML_ALIAS_EVENT:
                fail(offset_of(event_.start_mark), "Unity writes no aliases");
            default:
                break;
            }
        }
        if (fields_.entries.empty() || fields_.entries.front().kind != Fields::Kind::group) {
            fail(object_.offset, "it has no fields, so the file may be cut short");
        }
        if (const std::uint32_t end = fields_.entries.front().end; end != fields_.entries.size()) {
            fail(fields_.entries[end].offset, "this is not indented as a field is");
        }
        return std::move(fields_);
    }

private:
    struct Open {
        /// Nothing for the body's own map.
        std::optional<std::size_t> entry;
        bool is_map = false;
    };

    [[noreturn]] static void fail(std::uint64_t offset, std::string_view why) {
        refuse_at(offset, FailureKind::syntax, "this object is not sound YAML: {}", why);
    }

    yaml_event_type_t next() {
        yaml_event_delete(&event_);
        if (yaml_parser_parse(&parser_, &event_) != 0) {
            return event_.type;
        }
        if (parser_.error == YAML_MEMORY_ERROR) {
            throw std::bad_alloc{};
        }
        fail(parser_.error == YAML_READER_ERROR ? object_.body_offset + parser_.problem_offset
                                                : offset_of(parser_.problem_mark),
             fmt::format("{}{}{}", parser_.problem, parser_.context != nullptr ? " " : "",
                         parser_.context != nullptr ? parser_.context : ""));
    }

    /// A mark counts characters and not bytes, so only its line is followed. Marks come in order.
    std::uint64_t offset_of(const yaml_mark_t& mark) {
        for (; line_ < mark.line; ++line_) {
            line_start_ = after_line(object_.body, line_start_);
        }
        return object_.body_offset + std::min(line_start_ + mark.column, object_.body.size());
    }

    [[nodiscard]] bool wants_key() const { return !open_.empty() && open_.back().is_map && !key_; }

    void add_scalar() {
        const std::string_view text = fields_.texts.emplace_back(
            reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length);
        if (wants_key()) {
            key_ = text;
            key_offset_ = offset_of(event_.start_mark);
            return;
        }
        fields_.entries.push_back({std::exchange(key_, {}).value_or(""), text, offset_of(event_.start_mark),
                                   static_cast<std::uint32_t>(fields_.entries.size() + 1), Fields::Kind::text});
    }

    void open_group() {
        const std::uint64_t offset = key_ ? key_offset_ : offset_of(event_.start_mark);
        if (wants_key()) {
            fail(offset, "the name of a field belongs here");
        }
        if (open_.size() > deepest_field) {
            refuse_at(offset, FailureKind::limit, "fields are nested deeper than the limit of {}", deepest_field);
        }
        open_.push_back({open_.empty() ? std::nullopt : std::optional{fields_.entries.size()},
                         event_.type == YAML_MAPPING_START_EVENT});
        if (open_.back().entry) {
            fields_.entries.push_back({std::exchange(key_, {}).value_or(""), {}, offset});
        }
    }

    void close_group() {
        if (const std::optional<std::size_t> entry = open_.back().entry) {
            fields_.entries[*entry].end = static_cast<std::uint32_t>(fields_.entries.size());
        }
        open_.pop_back();
    }

    const TextObject& object_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
    Fields fields_;
    std::vector<Open> open_;
    std::optional<std::string_view> key_;
    std::uint64_t key_offset_ = 0;
    std::size_t line_ = 0;
    std::size_t line_start_ = 0;
};

#endif

} // namespace

bool is_unity_text(std::string_view start) {
    return start.starts_with(heading_start) ||
           (start.starts_with("%YAML") && start.find("!u!") != std::string_view::npos);
}

Fields TextObject::parse() const {
#if defined(NAVCHECK_WITH_YAML)
    return BodyParser{*this}.run();
#else
    refuse_at(offset, FailureKind::unsupported,
              "reading Unity's text files needs a navcheck that was built with NAVCHECK_WITH_YAML");
#endif
}

void for_each_object(std::string_view text, const std::function<void(const TextObject&)>& visit) {
    for (std::size_t at = next_heading(text, 0); at < text.size();) {
        const std::size_t body = after_line(text, at);
        TextObject object = read_heading(text.substr(at, body - at), at);
        at = next_heading(text, body);
        object.body = text.substr(body, at - body);
        object.body_offset = body;
        visit(object);
    }
}

} // namespace navcheck::unity
