#include "report/json_report.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"
#include "report/report_table.hpp"

namespace navcheck {
namespace {

void write_subject(JsonWriter& json, const Subject& subject) {
    if (subject.face) {
        json.field("face", subject.face.index());
    }
    if (subject.edge) {
        json.field("edge", *subject.edge);
    }
    if (subject.vertex) {
        json.field("vertex", subject.vertex.index());
    }
}

/// In the file's own coordinates, under the name with `source_` before it. A ground mesh has none.
void write_in_source(JsonWriter& json, std::string_view name, const Point& at, const ShownUnits& units) {
    if (units.has_source) {
        json.field(fmt::format("source_{}", name), to_known_units(units.placement, at));
    }
}

void write_position(JsonWriter& json, std::string_view name, const std::optional<Point>& at, const ShownUnits& units) {
    if (at) {
        write_in_source(json.field(name, *at), name, *at, units);
    }
}

void write_positions(JsonWriter& json, std::string_view name, std::span<const Point> points, const ShownUnits& units) {
    json.array_field(name, points);
    if (units.has_source) {
        json.key(fmt::format("source_{}", name)).open_array();
        std::ranges::for_each(points, [&](const Point& at) { json.value(to_known_units(units.placement, at)); });
        json.close_array();
    }
}

void write_gap(JsonWriter& json, std::string_view name, const std::optional<Gap>& gap, const ShownUnits& units) {
    if (gap) {
        json.key(name).open_object().field("length", gap->length).field("rise", gap->rise);
        write_position(json, "from", gap->from, units);
        write_position(json, "to", gap->to, units);
        json.close_object();
    }
}

void write_cause(JsonWriter& json, const std::optional<Cause>& cause, const ShownUnits& units) {
    if (cause) {
        json.field("cause", to_string(cause->kind))
            .field("cause_measure", cause->measure)
            .field("cause_limit", cause->limit);
        write_position(json, "cause_position", cause->at, units);
        json.field("remedy", cause->remedy);
    }
}

template <class Value>
void write_if_any(JsonWriter& json, std::string_view name, const std::optional<Value>& value) {
    if (value) {
        json.field(name, *value);
    }
}

void write_source_place(JsonWriter& json, const Place& place) {
    if (place.source_position && is_on_polygons(place)) {
        const Point& at = *place.source_position;
        json.key("source_position").open_array().every_digit(at.x).every_digit(at.y).every_digit(at.z).close_array();
    } else {
        write_if_any(json, "source_position", place.source_position);
    }
    write_if_any(json, "polygon", place.polygon);
    for (const auto& [key, name] :
         {std::pair{"tile", &place.tile}, std::pair{"region", &place.region}, std::pair{"cell", &place.cell},
          std::pair{"object", &place.object}, std::pair{"agent_type", &place.agent_type}}) {
        if (!name->empty()) {
            json.field(key, *name);
        }
    }
}

void write_remark(JsonWriter& json, const Remark& remark, const ShownUnits& units) {
    json.field("message", remark.message);
    if (!remark.detail.empty()) {
        json.field("detail", remark.detail);
    }
    write_subject(json, remark.subject);
    if (!remark.related.empty()) {
        json.key("related").open_array();
        for (const Subject& related : remark.related) {
            write_subject(json.open_object(), related);
            json.close_object();
        }
        json.close_array();
    }
    write_if_any(json, "area", remark.area);
    write_if_any(json, "width", remark.width);
    if (remark.cells > 1) {
        json.field("cells", remark.cells);
    }
    write_gap(json, "gap", remark.gap, units);
    write_gap(json, "nearest", remark.nearest, units);
    write_cause(json, remark.cause, units);
    write_if_any(json, "position", remark.position);
    if (remark.position && !remark.place.source_position) {
        write_in_source(json, "position", *remark.position, units);
    }
    write_source_place(json, remark.place);
    if (!remark.place.part.empty()) {
        json.field("part", remark.place.part);
    }
    if (remark.place.line != 0) {
        json.field("line", remark.place.line).field("column", remark.place.column);
    } else if (remark.place.offset) {
        json.field("offset", *remark.place.offset);
    }
}

void write_findings(JsonWriter& json, std::span<const Finding* const> findings, const ShownUnits& units) {
    json.key("findings").open_array();
    for (const Finding* const finding : findings) {
        write_finding(json.new_line(), *finding, units);
    }
    json.close_array();
}

void write_routes(JsonWriter& json, std::span<const RouteAnswer> answers, const ShownUnits& units) {
    json.key("routes").open_array();
    for (const RouteAnswer& answer : answers) {
        write_route(json.new_line(), answer, units);
    }
    json.close_array();
}

/// One object for the one file.
class JsonRouteReporter final : public Reporter {
public:
    explicit JsonRouteReporter(Output& out) : out_(out) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        JsonWriter json{out_};
        write_routes(json.open_object().field("version", 1).field("path", outcome.path), outcome.routes, outcome.units);
        write_findings(json, shown.findings, outcome.units);
        json.array_field("notes", outcome.notes).close_object();
        out_.write("\n");
    }
    void finish(const Summary& /*summary*/) override {}

private:
    Output& out_;
};

class JsonReporter final : public Reporter {
public:
    JsonReporter(Output& out, const ReportOptions& options) : out_(out), json_(out), options_(options) {
        json_.open_object().field("version", 1).key("files").open_array();
    }

    void add(const Outcome& outcome, const Shown& shown) override {
        const Report& report = outcome.report;
        json_.new_line().open_object().field("path", outcome.path).field("status", to_string(report.status));
        write_if_any(json_, "compared_with", outcome.compared_with);
        if (!outcome.reported_in.empty()) {
            json_.array_field("reported_in", outcome.reported_in);
        }
        if (!report.engine.empty()) {
            json_.field("engine", report.engine);
        }
        json_.field("vertices", report.vertex_count).field("faces", report.face_count).key("counts").open_object();
        for (const RuleCount& entry : report.counts) {
            json_.field(entry.rule, entry.count);
        }
        json_.close_object().array_field("errors_off", report.errors_off).key("hints").open_array();
        for (const Hint& hint : report.hints) {
            json_.open_object().field("id", hint.id).field("message", hint.message).close_object();
        }
        write_findings(json_.close_array(), shown.findings, outcome.units);
        if (!outcome.routes.empty()) {
            write_routes(json_, outcome.routes, outcome.units);
        }
        json_.array_field("notes", outcome.notes);
        if (options_.lists_repairs || !shown.changes.empty() || !shown.refusals.empty()) {
            write_changes("changes", shown.changes, outcome.units);
            write_changes("refusals", shown.refusals, outcome.units);
            json_.key("change_counts").open_object();
            for (const auto& [action, count] : outcome.change_counts) {
                json_.field(action, count);
            }
            json_.close_object();
        }
        if (options_.lists_outputs) {
            json_.key("output");
            outcome.output ? json_.value(*outcome.output) : json_.null();
        }
        json_.close_object();
    }

    void finish(const Summary& summary) override {
        json_.close_array().new_line().key("summary").open_object();
        json_.field("valid", summary.valid).field("invalid", summary.invalid).field("unreadable", summary.unreadable);
        json_.field("skipped", summary.skipped);
        if (summary.compared != 0) {
            json_.field("changed", summary.changed);
        }
        if (summary.unbaked != 0) {
            json_.field("unbaked", summary.unbaked);
        }
        if (summary.passed_over != 0) {
            json_.field("passed_over", summary.passed_over);
        }
        json_.close_object().close_object();
        out_.write("\n");
    }

private:
    void write_changes(std::string_view name, const std::vector<const Change*>& changes, const ShownUnits& units) {
        json_.key(name).open_array();
        for (const Change* const change : changes) {
            write_remark(json_.new_line().open_object().field("action", change->action), *change, units);
            json_.close_object();
        }
        json_.close_array();
    }

    Output& out_;
    JsonWriter json_;
    ReportOptions options_;
};

} // namespace

void write_finding(JsonWriter& json, const Finding& finding, const ShownUnits& units) {
    json.open_object().field("rule", finding.rule).field("severity", to_string(finding.severity));
    write_remark(json, finding, units);
    json.close_object();
}

void write_route(JsonWriter& json, const RouteAnswer& answer, const ShownUnits& units) {
    json.open_object();
    write_position(json, "start", answer.start.at, units);
    write_position(json, "goal", answer.goal.at, units);
    for (const auto& [key, end] : {std::pair{"start_name", &answer.start}, std::pair{"goal_name", &answer.goal}}) {
        if (!end->name.empty()) {
            json.field(key, end->name);
        }
    }
    for (const auto& [key, end] : {std::pair{"start_moved", &answer.start}, std::pair{"goal_moved", &answer.goal}}) {
        if (end->problem.empty() && answer.status != RouteStatus::off_mesh) {
            json.field(key, length(end->moved));
        }
    }
    for (const auto& [key, name] :
         {std::pair{"agent_type", &answer.agent_type}, std::pair{"obstacle", &answer.obstacle}}) {
        if (!name->empty()) {
            json.field(key, *name);
        }
    }
    json.field("radius", answer.radius).field("status", to_string(answer.status));
    if (!answer.points.empty()) {
        write_positions(json.field("length", answer.length), "points", answer.points, units);
        json.field("links_used", answer.links_used());
        json.key("legs").open_array();
        for (const RouteLeg& leg : answer.legs) {
            json.open_object().field("kind", leg.is_link ? "link" : "walk");
            write_position(json, "from", answer.points[leg.first], units);
            write_position(json, "to", answer.points[leg.last], units);
            json.field("length", leg.length);
            if (!leg.name.empty()) {
                json.field("name", leg.name);
            }
            json.close_object();
        }
        json.close_array();
    }
    if (!answer.approach.empty()) {
        write_positions(json, "approach", answer.approach, units);
    }
    if (const std::optional<RouteSearch>& search = answer.search) {
        json.field("search_need", search->need).field("search_limit", search->limit);
    }
    if (const std::optional<RouteBar>& bar = answer.bar) {
        write_position(json.key("barred_by").open_object().field("what", bar->what), "position", bar->at, units);
        json.field("options", bar->options).close_object();
    }
    if (answer.width) {
        write_positions(json.field("width", *answer.width), "narrowest", answer.narrowest, units);
    }
    if (answer.no_room_at) {
        json.field("no_room_at", answer.no_room_at == RouteEnd::start ? "start" : "goal");
    }
    write_gap(json, "gap", answer.gap, units);
    write_cause(json, answer.cause, units);
    if (const std::string_view rule = answer.broken_rule(); !rule.empty()) {
        json.field("breaks", rule);
    }
    json.close_object();
}

std::unique_ptr<Reporter> make_json_reporter(Output& out, const ReportOptions& options) {
    if (options.only_routes) {
        return std::make_unique<JsonRouteReporter>(out);
    }
    return std::make_unique<JsonReporter>(out, options);
}

} // namespace navcheck
