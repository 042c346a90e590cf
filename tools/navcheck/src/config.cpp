#include "config.hpp"

#include "base/text.hpp"
#include "glob.hpp"
#include "options.hpp"
#include "toml_file.hpp"

namespace navcheck::tool {
namespace {

struct Layer {
    /// Empty for the top of the file, which holds for every input.
    std::vector<std::string> paths;
    std::vector<Assignment> assignments;
};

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
    [[nodiscard]] std::vector<std::string> values_of(const Option& option, const toml::node& node) const {
        std::vector<std::string> values;
        if (option.name == "surface" && node.is_table()) {
            for (const auto& [name, type] : *node.as_table()) {
                values.push_back(fmt::format("{}={}", name.str(), text_of(type)));
            }
            return values;
        }
        values = texts_of(node);
        if (option.name == "object" || option.name == "surface" || values.empty()) {
            return values;
        }
        std::string joined = values.front();
        std::for_each(values.begin() + 1, values.end(), [&](const std::string& value) { joined += "," + value; });
        return {joined};
    }

    [[nodiscard]] const Option& option_named(const toml::key& key) const {
        std::vector<std::string_view> names;
        for (const Option& option : option_table()) {
            if (option.group == OptionGroup::rules || option.group == OptionGroup::exports) {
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
            const Option& option = option_named(key);
            for (std::string& value : values_of(option, node)) {
                try {
                    Settings trial;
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

std::filesystem::path find_config_above(std::filesystem::path folder) {
    for (std::error_code error;; folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / "navcheck.toml", error)) {
            return folder / "navcheck.toml";
        }
        if (!folder.has_relative_path()) {
            return {};
        }
    }
}

/// A pattern that names a folder covers all that is in it.
bool covers(const Layer& layer, const std::string& path) {
    return layer.paths.empty() || std::ranges::any_of(layer.paths, [&](const std::string& pattern) {
               return glob_matches(pattern, path) || glob_matches(pattern + "/**", path);
           });
}

} // namespace

Configured configure(const Invocation& invocation, std::span<const Input> inputs) {
    const Settings& flags = invocation.settings;
    if (flags.config && flags.no_config) {
        usage_error("--config and --no-config contradict each other");
    }
    std::map<std::filesystem::path, std::filesystem::path> config_of_folder;
    std::map<std::filesystem::path, std::vector<Layer>> configs{{{}, {}}};
    std::map<std::vector<const Layer*>, std::shared_ptr<Settings>> known;
    Configured result;
    for (const Input& input : inputs) {
        std::error_code error;
        const auto [found, is_new] =
            config_of_folder.try_emplace(std::filesystem::absolute(input.path, error).lexically_normal().parent_path());
        if (is_new && !flags.no_config) {
            found->second = flags.config ? *flags.config : find_config_above(found->first);
        }
        const std::filesystem::path& config = found->second;
        if (!configs.contains(config)) {
            configs[config] = ConfigReader{config}.read();
            result.files.push_back(config);
        }
        std::vector<const Layer*> layers;
        for (const Layer& layer : configs[config]) {
            if (input.path.empty() || covers(layer, path_from_folder_of(config, input.path))) {
                layers.push_back(&layer);
            }
        }
        std::shared_ptr<Settings>& settings = known[layers];
        if (!settings) {
            settings = std::make_shared<Settings>();
            std::ranges::for_each(layers, [&](const Layer* layer) { apply_all(layer->assignments, *settings); });
            apply_all(invocation.assignments, *settings);
        }
        result.settings.push_back(settings);
    }
    return result;
}

} // namespace navcheck::tool
