#include "formats/gltf/json_node.hpp"
#include "base/utf8.hpp"

#include <cmath>

namespace navcheck {

nlohmann::json parse_json(std::string_view text, std::uint64_t base) {
    constexpr int deepest = 64;
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (in_string) {
            in_string = text[at] != '"';
            at += text[at] == '\\' ? 1U : 0U;
            continue;
        }
        in_string = text[at] == '"';
        depth += text[at] == '[' || text[at] == '{' ? 1 : text[at] == ']' || text[at] == '}' ? -1 : 0;
        if (depth > deepest) {
            refuse_at(base + at, FailureKind::limit, "the JSON is nested deeper than the limit of {}", deepest);
        }
    }
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find(": ") + 2);
        refuse_at(base + std::min(error.byte, text.size() + 1) - 1, FailureKind::syntax,
                  "the JSON is not well-formed: {}",
                  printable(cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200))));
    } catch (const nlohmann::json::out_of_range&) {
        refuse(FailureKind::bad_value, "the JSON has a number that is too big for a double");
    }
}

void JsonNode::require(bool is_right, std::string_view kind) const {
    if (!is_right) {
        fail(FailureKind::structure, value_ == nullptr ? "is missing" : fmt::format("must be {}", kind));
    }
}

JsonNode JsonNode::operator[](const char* key) const {
    require(value_ == nullptr || value_->is_object(), "an object");
    const bool exists = value_ != nullptr && value_->contains(key) && !value_->at(key).is_null();
    return {exists ? &value_->at(key) : nullptr, path_.empty() ? key : fmt::format("{}.{}", path_, key)};
}

std::size_t JsonNode::size() const {
    require(value_ == nullptr || value_->is_array(), "an array");
    return value_ == nullptr ? 0 : value_->size();
}

JsonNode JsonNode::item(std::size_t index) const {
    return {index < size() ? &value_->at(index) : nullptr, fmt::format("{}[{}]", path_, index)};
}

std::vector<std::string> JsonNode::keys() const {
    require(value_ == nullptr || value_->is_object(), "an object");
    std::vector<std::string> names;
    if (value_ != nullptr) {
        for (const auto& member : value_->items()) {
            names.push_back(member.key());
        }
    }
    return names;
}

std::size_t JsonNode::index_into(const JsonNode& array) const {
    const std::uint64_t index = whole();
    if (index >= array.size()) {
        fail(FailureKind::bad_value, fmt::format("is {}, but {} has {} entries", index, array.path(), array.size()));
    }
    return static_cast<std::size_t>(index);
}

std::uint64_t JsonNode::whole() const {
    // Small enough that no offset, count or stride can overflow when they are combined.
    constexpr double largest = 1e12;
    const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
    require(value >= 0 && value <= largest && std::floor(value) == value, "a whole number from 0 to 10^12");
    return static_cast<std::uint64_t>(value);
}

std::optional<std::int32_t> JsonNode::integer_member(const char* key) const {
    if (value_ == nullptr || !value_->contains(key) || !value_->at(key).is_number_integer() ||
        std::abs(value_->at(key).get<double>() + 0.5) > INT32_MAX + 0.5) {
        return std::nullopt;
    }
    return value_->at(key).get<std::int32_t>();
}

std::optional<double> JsonNode::number_member(const char* key) const {
    return value_ != nullptr && value_->contains(key) && value_->at(key).is_number()
               ? std::optional{value_->at(key).get<double>()}
               : std::nullopt;
}

std::string_view JsonNode::text() const {
    require(value_ == nullptr || value_->is_string(), "a string");
    return value_ == nullptr ? std::string_view{} : value_->get_ref<const std::string&>();
}

bool JsonNode::flag() const {
    require(value_ == nullptr || value_->is_boolean(), "true or false");
    return value_ != nullptr && value_->get<bool>();
}

std::vector<double> JsonNode::numbers_or(std::vector<double> absent) const {
    for (std::size_t index = 0; value_ != nullptr && index < absent.size(); ++index) {
        if (size() != absent.size() || !value_->at(index).is_number()) {
            require(false, fmt::format("{} numbers", absent.size()));
        }
        absent[index] = value_->at(index).get<double>();
    }
    return absent;
}

} // namespace navcheck
