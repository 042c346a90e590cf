#include "api/configuration.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#if defined(NAVCHECK_WITH_TOML)
#include "api/given_units.hpp"
#include "report/toml_file.hpp"

#include <fmt/ranges.h>
#endif

namespace navcheck {

#if defined(NAVCHECK_WITH_TOML)
namespace {

class ConfigReader {
public:
    explicit ConfigReader(const std::filesystem::path& path) : path_(path), file_(path) {}

    std::vector<Layer> read() {
        std::vector<Layer> layers{read_top()};
        for (const toml::table* const entry : tables_named("override")) {
            Layer& layer = layers.emplace_back(read_layer(*entry, {"paths"}));
            layer.paths = paths_of(*entry);
            if (layer.paths.empty()) {
                file_.fail(entry->source(), "an override needs paths");
            }
        }
        for (const toml::table* const entry : tables_named("route")) {
            layers.push_back({paths_of(*entry), {}, read_route(*entry)});
        }
        return layers;
    }

private:
    [[nodiscard]] Layer read_top() const {
        const toml::table& table = file_.root();
        // A later version may have keys that are unknown here.
        const toml::node* const version = table.get("version");
        const std::int64_t number = version != nullptr ? version->value_exact<std::int64_t>().value_or(0) : 0;
        if (version != nullptr && number != 1 && number != 2) {
            file_.fail(version->source(), "version: this navcheck knows 1 and 2, as numbers with no quotes");
        }
        Layer top = read_layer(table, {"override", "route", "root", "version", "include", "exclude"});
        top.file = path_;
        top.version = number != 0 ? std::optional{static_cast<int>(number)} : std::nullopt;
        if (const toml::node* const root = table.get("root")) {
            placing_errors(*root, "root", [&] { top.is_root = flag_value(text_of(*root)); });
        }
        for (const auto& [key, globs] : {std::pair{"include", &top.include}, std::pair{"exclude", &top.exclude}}) {
            if (const toml::node* const node = table.get(key)) {
                *globs = texts_of(*node);
                std::erase(*globs, "");
            }
        }
        return top;
    }

    [[nodiscard]] std::vector<const toml::table*> tables_named(std::string_view name) const {
        std::vector<const toml::table*> tables;
        if (const toml::node* const node = file_.root().get(name)) {
            if (!node->is_array_of_tables()) {
                file_.fail(node->source(), fmt::format("write each {0} as [[{0}]]", name));
            }
            std::ranges::transform(*node->as_array(), std::back_inserter(tables),
                                   [](const toml::node& entry) { return entry.as_table(); });
        }
        return tables;
    }

    [[nodiscard]] std::vector<std::string> paths_of(const toml::table& table) const {
        const toml::node* const paths = table.get("paths");
        return paths == nullptr ? std::vector<std::string>{} : texts_of(*paths);
    }

    /// Gives the place in the file to what `read` refuses with.
    template <class Read>
    void placing_errors(const toml::node& node, std::string_view name, Read read) const {
        try {
            read();
        } catch (const Refusal& refusal) {
            file_.fail(node.source(), fmt::format("{}: {}", name, refusal.failure.message));
        }
    }

    [[noreturn]] void unknown_key(const toml::key& key, std::span<const std::string_view> names,
                                  std::string_view kind) const {
        const std::string_view nearest = nearest_name(key.str(), names);
        file_.fail(key.source(), fmt::format("{} is not {}{}", in_quotes(key.str()), kind,
                                             nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest)));
    }

    [[nodiscard]] RequiredRoute read_route(const toml::table& table) const {
        std::vector<std::string_view> keys{"paths", "start", "goal", "max-length", "blocked"};
        keys.insert(keys.end(), agent_options.begin(), agent_options.end());
        for (const auto& [key, node] : table) {
            if (key.str() == "version") {
                file_.fail(key.source(), "version belongs at the top of the file, before any table");
            }
            if (std::ranges::find(keys, key.str()) == keys.end()) {
                unknown_key(key, keys, "a key of a route");
            }
        }
        const auto read = [&](std::string_view key, auto& value, auto convert) {
            if (const toml::node* const node = table.get(key)) {
                const std::string text = fmt::format("{}", fmt::join(texts_of(*node), ","));
                placing_errors(*node, key, [&] { value = convert(text, node->is_array()); });
            }
        };
        const auto place = [](const std::string& text, bool is_array) {
            RoutePlace given = place_value(text);
            if (is_array && !given.name.empty()) {
                refuse(FailureKind::bad_value, "a place is one name, [x, y] or [x, y, z]");
            }
            return given;
        };
        RequiredRoute route{.origin = fmt::format("{}:{}", path_text(path_.filename()), table.source().begin.line)};
        read("start", route.start, place);
        read("goal", route.goal, place);
        for (const std::string_view name : agent_options) {
            if (const toml::node* const node = table.get(name)) {
                const std::string text = fmt::format("{}", fmt::join(texts_of(*node, takes_masks(name)), ","));
                placing_errors(*node, name, [&] { set_agent_option(route, name, text); });
            }
        }
        read("max-length", route.max_length, [&](const std::string& text, bool) {
            return length_value(route.written_lengths, "max-length", text, 0, 1e18);
        });
        read("blocked", route.must_be_blocked, [](const std::string& text, bool) { return flag_value(text); });
        if (!table.contains("start") || !table.contains("goal")) {
            file_.fail(table.source(), "a route needs a start and a goal");
        }
        if (route.must_be_blocked && route.max_length) {
            file_.fail(table.source(), "a route that must be blocked cannot have a max-length");
        }
        if (table.contains("paths") && paths_of(table).empty()) {
            file_.fail(table.source(),
                       "the paths of this route are empty; leave them out for a route that every mesh needs");
        }
        return route;
    }

    static bool takes_masks(std::string_view option) { return option.ends_with("layers"); }

    /// With `keeps_masks`, `0x10` stays a mask, and does not become the number 16.
    [[nodiscard]] std::string text_of(const toml::node& node, bool keeps_masks = false) const {
        if (const auto* const number = node.as_integer();
            keeps_masks && number != nullptr && number->flags() != toml::value_flags::none) {
            return fmt::format("{:#x}", number->get());
        }
        if (node.is_boolean()) {
            return node.value_or(false) ? "true" : "false";
        }
        if (!node.is_string() && !node.is_number()) {
            file_.fail(node.source(), "a string, a number, true or false belongs here");
        }
        return node.is_string()    ? node.value_or(std::string{})
               : node.is_integer() ? std::to_string(node.value_or(std::int64_t{0}))
                                   : fmt::format("{}", node.value_or(0.0));
    }

    [[nodiscard]] std::vector<std::string> texts_of(const toml::node& node, bool keeps_masks = false) const {
        std::vector<std::string> texts;
        if (const toml::array* const items = node.as_array()) {
            std::ranges::transform(*items, std::back_inserter(texts),
                                   [&](const toml::node& item) { return text_of(item, keeps_masks); });
        } else {
            texts.push_back(text_of(node, keeps_masks));
        }
        return texts;
    }

    /// The values as they would stand on the command line.
    [[nodiscard]] std::vector<std::string> values_of(const MeshOption& option, const toml::node& node) const {
        std::vector<std::string> values;
        if (option.repeats == Repeats::each && option.value_name.find('=') != std::string_view::npos &&
            node.is_table()) {
            for (const auto& [name, type] : *node.as_table()) {
                values.push_back(fmt::format("{}={}", name.str(), text_of(type)));
            }
            return values;
        }
        values = texts_of(node, takes_masks(option.name));
        // An empty list of what the agent keeps off replaces an earlier one.
        if (option.repeats == Repeats::each || (values.empty() && !option.name.starts_with("not-"))) {
            return values;
        }
        return {fmt::format("{}", fmt::join(values, ","))};
    }

    [[nodiscard]] const MeshOption& option_named(const toml::key& key) const {
        if (key.str() == "goal" || key.str() == "route") {
            file_.fail(key.source(),
                       "write each route as a [[route]] with a start, a goal and, if it needs them, paths");
        }
        if (key.str() == "version" || key.str() == "include" || key.str() == "exclude" || key.str() == "root") {
            file_.fail(key.source(), fmt::format("{} belongs at the top of the file, before any table", key.str()));
        }
        std::vector<std::string_view> names{"baseline", "override", "route", "root", "version", "include", "exclude"};
        for (const MeshOption& option : mesh_options()) {
            if (option.group == OptionGroup::rules || option.group == OptionGroup::verdict ||
                option.group == OptionGroup::routes || option.group == OptionGroup::comparing ||
                option.group == OptionGroup::exports) {
                if (option.name == key.str()) {
                    return option;
                }
                names.push_back(option.name);
            }
        }
        unknown_key(key, names, "a rule or import option");
    }

    [[nodiscard]] Layer read_layer(const toml::table& table, std::initializer_list<std::string_view> own_keys) const {
        Layer layer;
        for (const auto& [key, node] : table) {
            if (key.str() == "baseline") {
                if (node.value_or(std::string{}).empty()) {
                    file_.fail(node.source(), "baseline: the name of a file belongs here");
                }
                layer.baseline = path_.parent_path() / path_from_text(text_of(node));
            } else if (std::ranges::find(own_keys, key.str()) == own_keys.end()) {
                const MeshOption& option = option_named(key);
                for (std::string& value : values_of(option, node)) {
                    RunSettings trial;
                    placing_errors(node, option.name, [&] { option.apply(trial, value); });
                    if (trial.level) {
                        value = path_text(path_.parent_path() / *trial.level);
                    }
                    layer.assignments.push_back({&option, std::move(value)});
                }
            }
        }
        std::ranges::stable_sort(layer.assignments, {}, &Assignment::option);
        return layer;
    }

    std::filesystem::path path_;
    TomlFile file_;
};

} // namespace

std::vector<Layer> read_config(const std::filesystem::path& path) {
    return ConfigReader{path}.read();
}
#else
std::vector<Layer> read_config(const std::filesystem::path& path) {
    refuse(FailureKind::unsupported, "{} needs toml++, and this navcheck was built without it", path_text(path));
}
#endif

} // namespace navcheck
