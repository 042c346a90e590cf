#include "base/platform.hpp"
#include "base/text.hpp"
#include "report/accepted.hpp"
#include "report/json_writer.hpp"
#include "report/report_table.hpp"

#include <algorithm>
#include <map>

namespace navcheck {
namespace {

std::string uri_of(const std::string& path) {
    const std::string relative = repository_path(path);
    const bool has_drive = is_windows && relative.size() > 2 && relative.substr(1, 2) == ":/";
    const bool has_host = is_windows && relative.starts_with("//");
    std::string uri = has_drive                   ? "file:///" + relative.substr(0, 2)
                      : has_host                  ? "file:"
                      : relative.starts_with('/') ? "file://"
                                                  : "";
    for (const char c : std::string_view{relative}.substr(has_drive ? 2 : 0)) {
        const bool is_plain = is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
                              std::string_view{"/-._~"}.find(c) != std::string_view::npos;
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

/// Single braces would be placeholders.
std::string with_braces_doubled(std::string_view text) {
    std::string doubled;
    for (const char c : text) {
        doubled.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return doubled;
}

/// GitHub tells alerts apart by a hash of their line, so without this all that have none would be one alert.
std::string line_hash_for(std::string_view fingerprint) {
    std::uint64_t fnv1a = 0xcbf29ce484222325;
    for (const char c : fingerprint) {
        fnv1a = (fnv1a ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    }
    return fmt::format("{:016x}:1", fnv1a);
}

/// Results are held back until the end, so that if they pass GitHub's caps, the errors are the ones that stay.
class SarifReporter final : public Reporter {
public:
    explicit SarifReporter(Output& out) : out_(out) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        std::map<FindingKey, std::size_t> seen;
        const std::string uri = uri_of(outcome.path);
        for_each_problem(outcome, shown, [&](const Problem& problem) {
            ++total_;
            std::vector<std::string>& results = results_[static_cast<std::size_t>(problem.severity)];
            if (results.size() < most_results) {
                const FindingKey key =
                    problem.finding != nullptr ? key_of(*problem.finding) : FindingKey{problem.rule, {}, {}};
                std::string fingerprint = fmt::format("{}:{}:{}:{}", uri, key.rule, key.name, ++seen[key]);
                std::ranges::for_each(key.at, [&](std::int64_t value) { fingerprint += fmt::format(":{}", value); });
                results.push_back(result_text(problem, uri, fingerprint));
                if (!rules_.contains(problem.rule)) {
                    rules_[problem.rule] = description_of(outcome.rules, problem.rule);
                }
            }
        });
    }

    void finish(const Summary& /*summary*/) override {
        JsonWriter json{out_};
        json.open_object()
            .field("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .field("version", "2.1.0")
            .key("runs")
            .open_array()
            .open_object();
        json.key("tool")
            .open_object()
            .key("driver")
            .open_object()
            .field("name", "navcheck")
            .field("version", NAVCHECK_VERSION)
            .key("rules")
            .open_array();
        for (const auto& [name, rule] : rules_) {
            write_rule(json, rule);
        }
        json.close_array()
            .close_object()
            .close_object()
            .field("columnKind", "unicodeCodePoints")
            .key("results")
            .open_array();
        std::size_t written = 0;
        std::size_t bytes = 0;
        for (const std::vector<std::string>& results : results_) {
            for (auto result = results.begin(); result != results.end() && written < most_results && bytes < most_bytes;
                 ++result) {
                out_.print("{}\n{}", written++ == 0 ? "" : ",", *result);
                bytes += result->size();
            }
        }
        // A file that cannot be read is a result. GitHub rejects the whole upload of a run that failed.
        json.close_array().key("invocations").open_array().open_object().key("executionSuccessful").boolean(true);
        if (written < total_) {
            json.key("toolExecutionNotifications").open_array().open_object().key("message").open_object();
            json.field("text", fmt::format("{} of {} results are left out, to stay within the limits of an upload",
                                           total_ - written, total_))
                .close_object()
                .close_object()
                .close_array();
        }
        json.close_object().close_array().close_object().close_array().close_object();
        out_.write("\n");
    }

private:
    static constexpr std::size_t most_results = 25'000;
    static constexpr std::size_t most_bytes = 9'500'000;

    static std::string result_text(const Problem& problem, const std::string& uri, const std::string& fingerprint) {
        Output text;
        JsonWriter json{text};
        json.open_object()
            .field("ruleId", problem.rule)
            .field("level", to_string(problem.severity))
            .key("message")
            .open_object()
            .field("text", with_braces_doubled(problem.text))
            .close_object();
        json.key("locations")
            .open_array()
            .open_object()
            .key("physicalLocation")
            .open_object()
            .key("artifactLocation")
            .open_object()
            .field("uri", uri)
            .close_object();
        json.key("region")
            .open_object()
            .field("startLine", std::max<std::uint64_t>(problem.place.line, 1))
            .field("startColumn", std::max<std::uint64_t>(problem.place.column, 1));
        json.close_object().close_object().close_object().close_array();
        json.key("partialFingerprints").open_object().field("navcheck/v1", fingerprint);
        if (problem.place.line == 0) {
            json.field("primaryLocationLineHash", line_hash_for(fingerprint));
        }
        json.close_object().close_object();
        return text.gathered();
    }

    static Rule description_of(const RuleSet& known, const std::string& name) {
        const std::string other =
            name == "route" ? "A route is as it is required to be."
                            : "The file could not be checked, repaired or written, or one cause explains its findings.";
        return known.find(name) != nullptr ? *known.find(name)
                                           : Rule{.name = name,
                                                  .summary = other,
                                                  .explanation = other,
                                                  .remedy = "The message gives the cause."};
    }

    static void write_rule(JsonWriter& json, const Rule& rule) {
        json.new_line().open_object().field("id", rule.name);
        for (const auto& [key, text] :
             {std::pair{"shortDescription", rule.summary}, std::pair{"fullDescription", rule.explanation},
              std::pair{"help", rule.remedy}}) {
            json.key(key).open_object().field("text", with_braces_doubled(text)).close_object();
        }
        json.close_object();
    }

    Output& out_;
    std::array<std::vector<std::string>, 3> results_;
    std::map<std::string, Rule> rules_;
    std::size_t total_ = 0;
};

} // namespace

std::unique_ptr<Reporter> make_sarif_reporter(Output& out, const ReportOptions& /*options*/) {
    return std::make_unique<SarifReporter>(out);
}

} // namespace navcheck
