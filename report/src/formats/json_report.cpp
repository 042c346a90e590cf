#include "formats/json_report.hpp"

#include "report_table.hpp"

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

void write_remark(JsonWriter& json, const Remark& remark) {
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
    if (remark.position) {
        json.field("position", *remark.position);
    }
    if (remark.place.source_position) {
        json.field("source_position", *remark.place.source_position);
    }
    if (!remark.place.part.empty()) {
        json.field("part", remark.place.part);
    }
    if (remark.place.line != 0) {
        json.field("line", remark.place.line).field("column", remark.place.column);
    } else if (remark.place.offset) {
        json.field("offset", *remark.place.offset);
    }
}

class JsonReporter final : public Reporter {
public:
    JsonReporter(Output& out, const ReportOptions& options) : out_(out), json_(out), options_(options) {
        json_.open_object().field("version", 1).key("files").open_array();
    }

    void add(const Outcome& outcome, const Shown& shown) override {
        const Report& report = outcome.report;
        json_.new_line().open_object().field("path", outcome.path).field("status", to_string(report.status));
        json_.field("vertices", report.vertex_count).field("faces", report.face_count).key("counts").open_object();
        for (const RuleCount& entry : report.counts) {
            json_.field(entry.rule, entry.count);
        }
        json_.close_object().array_field("errors_off", report.errors_off).key("hints").open_array();
        for (const Hint& hint : report.hints) {
            json_.open_object().field("id", hint.id).field("message", hint.message).close_object();
        }
        json_.close_array().key("findings").open_array();
        for (const Finding* const finding : shown.findings) {
            write_finding(json_.new_line(), *finding);
        }
        json_.close_array().array_field("notes", outcome.notes);
        if (options_.lists_repairs || !shown.changes.empty() || !shown.refusals.empty()) {
            write_changes("changes", shown.changes);
            write_changes("refusals", shown.refusals);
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
        json_.field("skipped", summary.skipped).close_object().close_object();
        out_.write("\n");
    }

private:
    void write_changes(std::string_view name, const std::vector<const Change*>& changes) {
        json_.key(name).open_array();
        for (const Change* const change : changes) {
            write_remark(json_.new_line().open_object().field("action", change->action), *change);
            json_.close_object();
        }
        json_.close_array();
    }

    Output& out_;
    JsonWriter json_;
    ReportOptions options_;
};

} // namespace

void write_finding(JsonWriter& json, const Finding& finding) {
    json.open_object().field("rule", finding.rule).field("severity", to_string(finding.severity));
    write_remark(json, finding);
    json.close_object();
}

std::unique_ptr<Reporter> make_json_reporter(Output& out, const ReportOptions& options) {
    return std::make_unique<JsonReporter>(out, options);
}

} // namespace navcheck
