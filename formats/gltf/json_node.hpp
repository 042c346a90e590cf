#pragma once

#include "base/refusal.hpp"

#include <nlohmann/json.hpp>

namespace navcheck {

/// Parses JSON, refusing what nests deeper than 64. `base` is its offset in the file.
nlohmann::json parse_json(std::string_view text, std::uint64_t base);

/// A JSON value, perhaps absent, that knows its path and refuses to be read as the wrong type.
class JsonNode {
public:
    JsonNode(const nlohmann::json* value, std::string path) : value_(value), path_(std::move(path)) {}

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] const std::string& path() const { return path_; }

    JsonNode operator[](const char* key) const;
    /// The length of an array; 0 when absent.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] JsonNode item(std::size_t index) const;
    /// The names in an object; none when absent.
    [[nodiscard]] std::vector<std::string> keys() const;
    /// This whole number as an index into `array`.
    [[nodiscard]] std::size_t index_into(const JsonNode& array) const;
    [[nodiscard]] JsonNode item(const JsonNode& index) const { return item(index.index_into(*this)); }

    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole_or(std::uint64_t absent) const { return *this ? whole() : absent; }
    /// For `extras`, which may be anything: nothing unless this is an object with such a member of 32 bits.
    [[nodiscard]] std::optional<std::int32_t> integer_member(const char* key) const;
    /// The same for any number.
    [[nodiscard]] std::optional<double> number_member(const char* key) const;
    /// Null when absent.
    [[nodiscard]] const nlohmann::json* value() const { return value_; }
    /// Empty when absent.
    [[nodiscard]] std::string_view text() const;
    /// False when absent.
    [[nodiscard]] bool flag() const;
    /// An array of as many numbers as `absent` has.
    [[nodiscard]] std::vector<double> numbers_or(std::vector<double> absent) const;

    [[noreturn]] void fail(FailureKind kind, std::string_view problem) const {
        refuse(kind, "{} {}", path_.empty() ? "the file" : path_, problem);
    }

private:
    void require(bool is_right, std::string_view kind) const;

    const nlohmann::json* value_;
    std::string path_;
};

} // namespace navcheck
