#include "base/text.hpp"
#include "io/platform.hpp"
#include "pipeline/configuration.hpp"

#if defined(NAVCHECK_WITH_TOML)
#include "report/toml_file.hpp"
#endif

namespace navcheck {

#if defined(NAVCHECK_WITH_TOML)
namespace {

class ConfigReader {
public:
    explicit ConfigReader(const std::filesystem::path& path) : file_(path) {}

    std::vector<Layer> read() {
        std::vector<Layer> layers{read_layer(file_.root(), "override")};
        const toml::node* const overrides = file_.root().get("override");
        if (overrides == nullptr) {
            return layers;
        }
        if (!overrides->is_array_of_tables()) {
            file_.fail(overrides->source(), "write each override as [[override]]");
        }
        for (const toml::node& entry : *overrides->as_array()) {
            Layer layer = read_layer(*entry.as_table(), "paths");
            const toml::node* const paths = entry.as_table()->get("paths");
            layer.paths = paths == nullptr ? std::vector<std::string>{} : texts_of(*paths);
            if (layer.paths.empty()) {
                file_.fail(entry.source(), "an override needs paths");
            }
            layers.push_back(std::move(layer));
        }
        return layers;
    }

private:
    [[nodiscard]] std::string text_of(const toml::node& node) const {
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

    [[nodiscard]] std::vector<std::string> texts_of(const toml::node& node) const {
        std::vector<std::string> texts;
        if (const toml::array* const items = node.as_array()) {
            std::ranges::transform(*items, std::back_inserter(texts),
                                   [&](const toml::node& item) { return text_of(item); });
        } else {
            texts.push_back(text_of(node));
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
        values = texts_of(node);
        if (option.repeats == Repeats::each || values.empty()) {
            return values;
        }
        std::string joined = values.front();
        std::for_each(values.begin() + 1, values.end(), [&](const std::string& value) { joined += "," + value; });
        return {joined};
    }

    [[nodiscard]] const MeshOption& option_named(const toml::key& key) const {
        std::vector<std::string_view> names;
        for (const MeshOption& option : mesh_options()) {
            if (option.group == OptionGroup::rules || option.group == OptionGroup::verdict ||
                option.group == OptionGroup::exports) {
                if (option.name == key.str()) {
                    return option;
                }
                names.push_back(option.name);
            }
        }
        const std::string_view nearest = nearest_name(key.str(), names);
        file_.fail(key.source(), fmt::format("{} is not a rule or import option{}", in_quotes(key.str()),
                                             nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest)));
    }

    [[nodiscard]] Layer read_layer(const toml::table& table, std::string_view own_key) const {
        Layer layer;
        for (const auto& [key, node] : table) {
            if (key.str() == own_key) {
                continue;
            }
            const MeshOption& option = option_named(key);
            for (std::string& value : values_of(option, node)) {
                try {
                    RunSettings trial;
                    option.apply(trial, value);
                } catch (const Refusal& refusal) {
                    file_.fail(node.source(), fmt::format("{}: {}", option.name, refusal.failure.message));
                }
                layer.assignments.push_back({&option, std::move(value)});
            }
        }
        std::ranges::stable_sort(layer.assignments, {}, &Assignment::option);
        return layer;
    }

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
