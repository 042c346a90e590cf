#include "finding_sink.hpp"

#include "navmesh/places.hpp"

#include <algorithm>
#include <tuple>

namespace navcheck::detail {
namespace {

/// Without offsets: the whole file, then vertices, faces and other elements, each by number.
auto file_order(std::optional<std::uint64_t> offset, const Subject& subject) {
    const auto rank = [](auto id) { return id.index() + 1U; };
    return std::tuple{offset.value_or(0), rank(subject.element), rank(subject.face), subject.edge.value_or(0),
                      rank(subject.vertex)};
}

auto file_order(const Remark& remark) {
    return file_order(remark.place.offset, anchor_of(remark));
}

} // namespace

void sort_findings(std::vector<Finding>& findings) {
    const auto before = [](const Finding& a, const Finding& b) {
        return a.severity != b.severity ? a.severity < b.severity : file_order(a) < file_order(b);
    };
    if (!std::ranges::is_sorted(findings, before)) {
        std::ranges::stable_sort(findings, before);
    }
}

bool FindingSink::count(const Subject& subject) {
    ++count_;
    if (!keeps_file_order_) {
        return options_.max_findings == 0 || count_ <= options_.max_findings;
    }
    return !last_shown_ || subject == Subject{} ||
           file_order(offset_of(document_, subject), subject) < file_order(*last_shown_);
}

void FindingSink::keep(Remark remark) {
    anchor(document_, remark);
    kept_.push_back({std::move(remark), rule_.name, rule_.severity});
    if (options_.max_findings != 0 && kept_.size() / 2 >= options_.max_findings) {
        trim();
    }
}

void FindingSink::trim() {
    if (options_.max_findings != 0 && kept_.size() > options_.max_findings) {
        sort_findings(kept_);
        kept_.resize(options_.max_findings);
        last_shown_ = static_cast<const Remark&>(kept_.back());
    }
}

void FindingSink::move_into(Report& report) {
    if (count_ == 0) {
        return;
    }
    trim();
    report.counts.push_back({rule_.name, rule_.severity, count_});
    if (report.findings.empty()) {
        report.findings = std::move(kept_);
    } else {
        std::ranges::move(kept_, std::back_inserter(report.findings));
    }
}

} // namespace navcheck::detail
