#include "base/refusal.hpp"
#include "report/accepted.hpp"
#include "routes/route_text.hpp"

#include <navcheck/baseline.hpp>

#if defined(NAVCHECK_WITH_TOML)
#include "base/utf8.hpp"
#include "report/toml_file.hpp"
#endif

namespace navcheck {

Result<Baseline> Baseline::read([[maybe_unused]] const std::filesystem::path& path) {
#if defined(NAVCHECK_WITH_TOML)
    return guarded([&] {
        const TomlFile file{path};
        const toml::array* const entries = file.root()["accepted"].as_array();
        if (file.root()["version"].value_or(0) != 1 || entries == nullptr) {
            file.fail(file.root().source(), "this is not a baseline of version 1");
        }
        const RuleSet rules;
        Baseline baseline{path};
        for (const toml::node& node : *entries) {
            const toml::node_view entry{node};
            FindingKey key{entry["rule"].value_or(""), {}, printable(entry["name"].value_or(""))};
            for (std::size_t axis = 0; entry["at"][axis].is_number(); ++axis) {
                key.at.push_back(in_hundredths(entry["at"][axis].value_or(0.0)));
            }
            const Rule* const rule = rules.find(key.rule);
            if (rule == nullptr || !entry["file"].is_string() || key.at.size() != (entry["at"] ? 3U : 0U)) {
                file.fail(node.source(), "an entry needs a file, a known rule and, if it has a place, three numbers");
            }
            if (rule->severity == Severity::error) {
                file.fail(node.source(), fmt::format("{} is an error, and errors cannot be accepted", rule->name));
            }
            if (is_route_rule(rule->name)) {
                file.fail(node.source(), fmt::format("{} cannot be accepted: a required route must hold", rule->name));
            }
            if (entry["area"]) {
                const double area = entry["area"].value_or(-1.0);
                if (!(area >= 0)) {
                    file.fail(node.source(), "an area is a number that is not negative");
                }
                key.area = in_square_units(area);
            }
            ++baseline.files_[entry["file"].value_or("")][key];
        }
        return baseline;
    });
#else
    return Failure{FailureKind::unsupported, "a baseline needs toml++, and this navcheck was built without it"};
#endif
}

} // namespace navcheck
