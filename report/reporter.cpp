#include "report/reporter.hpp"
#include "base/platform.hpp"
#include "base/say.hpp"
#include "base/utf8.hpp"
#include "navmesh/polygon_places.hpp"
#include "report/units_text.hpp"
#include "routes/route_text.hpp"

#include <algorithm>

#include <navcheck/profile.hpp>

namespace navcheck {

void for_each_problem(const Outcome& outcome, const Shown& shown, const std::function<void(const Problem&)>& visit) {
    const auto text_of = [&](const Remark& remark) {
        const std::string context = context_text(remark, outcome.units);
        const bool is_binary = remark.place.line == 0 && remark.place.offset;
        return remark.message + (context.empty() ? "" : "; " + context) +
               (remark.cause && !remark.cause->remedy.empty() ? "; remedy: " + std::string{remark.cause->remedy} : "") +
               (is_binary ? fmt::format("; byte {}", *remark.place.offset) : "");
    };
    for (const Change* const refusal : shown.refusals) {
        visit({refusal->action, Severity::error, text_of(*refusal), refusal->place});
    }
    for (const Finding* const finding : shown.findings) {
        visit({finding->rule, finding->severity, text_of(*finding), finding->place, finding});
    }
    if (shown.is_about_routes) {
        for (const RouteAnswer* const answer : shown.kept_routes) {
            visit({"route", Severity::note, "the route " + kept_route_text(*answer, outcome.units)});
        }
    }
    for (const Hint& hint : outcome.report.hints) {
        visit({hint.id, Severity::note, hint.message});
    }
    if (!outcome.report.errors_off.empty()) {
        std::string text = "these errors were not checked:";
        std::ranges::for_each(outcome.report.errors_off, [&](const std::string& rule) { text += " " + rule; });
        visit({"errors-off", Severity::note, text});
    }
}

std::string kept_route_text(const RouteAnswer& answer, const ShownUnits& units) {
    return in_units(units, say("{} {}{}", route_name(answer), route_verdict(answer),
                               answer.asked.must_be_blocked ? ", as required" : ""));
}

std::string_view remedy_for(const Outcome& outcome, std::string_view rule) {
    const std::span<const Rule> own =
        outcome.file_engine != nullptr ? outcome.file_engine->rules : std::span<const Rule>{};
    if (const auto found = std::ranges::find(own, rule, &Rule::name); found != own.end() && !found->remedy.empty()) {
        return found->remedy;
    }
    const Rule* const usual = outcome.rules.find(rule);
    return usual != nullptr ? usual->remedy : std::string_view{};
}

std::string repository_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(path_from_text(path), error).lexically_normal();
    const std::string relative = path_text(whole.lexically_relative(std::filesystem::current_path(error)));
    return relative.empty() || relative.starts_with("../") ? path_text(whole) : relative;
}

std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        escaped += c == '<'   ? "&lt;"
                   : c == '>' ? "&gt;"
                   : c == '&' ? "&amp;"
                   : c == '"' ? "&quot;"
                              : std::string_view{&c, 1};
    }
    return escaped;
}

std::string context_text(const Remark& remark, const ShownUnits& units) {
    std::string text = remark.position ? "at " + position_text(units, *remark.position) : "";
    if (const std::optional<Point>& at = remark.place.source_position; at && units.units == Units::mesh) {
        const auto spell = [&](double number) {
            return is_on_polygons(remark.place) ? float_text(number) : fmt::format("{:.6g}", number);
        };
        text += fmt::format(", which is ({}, {}, {}) in the source", spell(at->x), spell(at->y), spell(at->z));
    }
    if (!remark.place.part.empty() &&
        !(remark.place.polygon && remark.message.find(remark.place.part) != std::string::npos)) {
        text += (text.empty() ? "" : "; ") + remark.place.part;
    }
    if (remark.cells > 1) {
        text += fmt::format("{}the fault is in that tile, and so in {} cells", text.empty() ? "" : "; ", remark.cells);
    }
    if (!remark.detail.empty()) {
        text += (text.empty() ? "" : "; ") + remark.detail;
    }
    return text;
}

} // namespace navcheck
