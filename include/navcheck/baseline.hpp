#pragma once

#include <navcheck/result.hpp>

#include <filesystem>
#include <map>
#include <tuple>

namespace navcheck {

/// What a finding is known by within its file. It has no face or vertex numbers.
struct FindingKey {
    std::string rule;
    /// Its position, in hundredths of a mesh unit. It is empty for a finding about the whole file.
    std::vector<std::int64_t> at;
    /// The `key` of the finding, such as the name of an unknown attribute.
    std::string name;
    /// The area that is accepted, in whole square units. Without it, any is.
    std::optional<std::int64_t> area{};

    bool operator<(const FindingKey& other) const {
        return std::tie(rule, at, name, area) < std::tie(other.rule, other.at, other.name, other.area);
    }
};

/// How many findings are accepted under each key.
using AcceptedFindings = std::map<FindingKey, std::size_t>;

/// The warnings and notes that a team has accepted, file by file. Files are named from the baseline's own folder.
class Baseline {
public:
    /// An empty baseline that belongs at `path`.
    explicit Baseline(std::filesystem::path path) : path_(std::move(path)) {}
    /// Fails with the line of an error, and in a build without toml++.
    static Result<Baseline> read(const std::filesystem::path& path);
    /// Replaces its file whole or not at all.
    [[nodiscard]] std::optional<Failure> write() const;

    /// What is accepted in one mesh file. It is empty for a file that the baseline does not name.
    [[nodiscard]] AcceptedFindings accepted_in(const std::filesystem::path& file) const;
    /// Replaces what is accepted in one file, with the `accepted` of an Outcome.
    void accept(const std::filesystem::path& file, AcceptedFindings accepted);

private:
    std::filesystem::path path_;
    std::map<std::string, AcceptedFindings> files_;
};

} // namespace navcheck
