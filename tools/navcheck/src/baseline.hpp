#pragma once

#include "inputs.hpp"

#include <map>

namespace navcheck::tool {

/// What a finding is known by within its file. It has no face or vertex numbers.
struct FindingKey {
    std::string rule;
    /// In hundredths of a unit. Empty for a finding about the whole file.
    std::vector<std::int64_t> at;
    /// For `unknown-attribute`.
    std::string name;

    bool operator<(const FindingKey& other) const {
        return std::tie(rule, at, name) < std::tie(other.rule, other.at, other.name);
    }
};

FindingKey key_of(const Finding& finding);

/// How many findings are accepted under each key.
using Accepted = std::map<FindingKey, std::size_t>;

/// The warnings and notes of a full report, as a baseline records them.
Accepted acceptable_findings(const Document& document, const Report& report, const ValidateOptions& options);

/// Takes accepted findings out of a full report, and returns how many.
std::size_t remove_accepted(Accepted accepted, const GroundMesh& mesh, Report& report);

class Baseline {
public:
    /// An empty baseline that belongs at `path`.
    explicit Baseline(std::filesystem::path path) : path_(std::move(path)) {}
    static Baseline read(const std::filesystem::path& path);
    void write() const;

    [[nodiscard]] Accepted accepted_in(const std::filesystem::path& file) const;
    void accept(const std::filesystem::path& file, Accepted accepted);

private:
    std::filesystem::path path_;
    std::map<std::string, Accepted> files_;
};

} // namespace navcheck::tool
