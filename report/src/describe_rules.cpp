#include <navcheck/descriptions.hpp>
#include <navcheck/result.hpp>

#include "output.hpp"

#include <algorithm>

namespace navcheck {
namespace {

constexpr std::array<std::pair<FailureKind, std::string_view>, 6> failure_meanings{{
    {FailureKind::io, "The file cannot be opened, read or written."},
    {FailureKind::syntax, "The file is damaged, truncated or not in its format."},
    {FailureKind::structure, "An element or attribute is missing, or is in the wrong place."},
    {FailureKind::bad_value, "A value is not the kind of number that belongs there."},
    {FailureKind::unsupported, "The file needs something that navcheck or the output format does not have."},
    {FailureKind::limit, "The file is past a stated limit, or memory ran out."},
}};

std::string wrapped(std::string text) {
    constexpr std::size_t width = 100;
    for (std::size_t start = 0; text.size() - start > width;) {
        std::size_t end = text.find('\n', start);
        if (end == std::string::npos || end - start > width) {
            end = text.rfind(' ', start + width);
            if (end == std::string::npos || end < start) {
                break;
            }
            text[end] = '\n';
        }
        start = end + 1;
    }
    return text;
}

} // namespace

std::string list_rules() {
    Output out;
    const auto print = [&](const Rule& rule) {
        out.print("{:<21} {:<8} {}{}\n", rule.name, to_string(rule.severity), rule.summary,
                  rule.on_by_default ? "" : " Off by default.");
    };
    for (const Rule& rule : built_in_rules()) {
        if (!rule.judges_polygons) {
            print(rule);
        }
    }
    out.write("\nFor Detour, Godot and Polyanya, in place of the errors above but empty-mesh:\n");
    for (const Rule& rule : built_in_rules()) {
        if (rule.judges_polygons) {
            print(rule);
        }
    }
    out.write("\nWhen a file cannot be checked:\n");
    for (const auto& [kind, meaning] : failure_meanings) {
        out.print("{:<21} {:<8} {}\n", to_string(kind), "error", meaning);
    }
    out.write("\n`navcheck explain RULE` gives an example and the remedy.\n");
    return out.gathered();
}

std::optional<std::string> explain_rule(std::string_view name) {
    const RuleSet rules;
    Output out;
    for (const auto& [kind, meaning] : failure_meanings) {
        if (name == to_string(kind)) {
            out.print("{} (error, cannot be turned off)\n\n{} The message gives the cause.\n", name, meaning);
            return out.gathered();
        }
    }
    const Rule* const rule = rules.find(name);
    if (rule == nullptr) {
        return std::nullopt;
    }
    out.print("{} ({}{})\n\n{}\n\n{}\n\n", rule->name, to_string(rule->severity),
              rule->on_by_default ? "" : ", off by default", rule->summary, wrapped(rule->explanation));
    if (!rule->example.empty()) {
        out.print("Example{}{}:\n\n{}\n", rule->example_options.empty() ? "" : ", with ", rule->example_options,
                  rule->example);
    }
    out.print("{}\n", wrapped("Remedy: " + rule->remedy));
    return out.gathered();
}

} // namespace navcheck
