#pragma once

// Unity's YAML. A whole file breaks ordinary parsers, since its %TAG covers only the first document and a heading may
// end in `stripped`. So the headings are read here, and libyaml gets one body at a time.

#include "formats/unity/fields.hpp"

#include <functional>

namespace navcheck::unity {

/// `start` is as `ascii_start` gives it.
bool is_unity_text(std::string_view start);

struct TextObject {
    ClassId kind{};
    FileId id = 0;
    /// It stands for an object of a prefab instance.
    bool is_stub = false;
    /// Of its heading.
    std::uint64_t offset = 0;
    /// What follows that, and where.
    std::string_view body{};
    std::uint64_t body_offset = 0;

    [[nodiscard]] Fields parse() const;
};

/// The text is UTF-8. No body is looked at.
void for_each_object(std::string_view text, const std::function<void(const TextObject&)>& visit);

} // namespace navcheck::unity
