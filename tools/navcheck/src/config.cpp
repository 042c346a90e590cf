#include "config.hpp"

#include "pipeline/configuration.hpp"

namespace navcheck::tool {

Configured configure(const Invocation& invocation, std::span<const Input> inputs) {
    const Settings& flags = invocation.settings;
    if (flags.config && flags.no_config) {
        usage_error("--config and --no-config contradict each other");
    }
    Configurations configurations{flags.config};
    std::map<std::vector<const Layer*>, std::shared_ptr<Settings>> known;
    Configured result;
    for (const Input& input : inputs) {
        const std::vector<const Layer*> layers =
            flags.no_config ? std::vector<const Layer*>{} : configurations.layers_for(input.path);
        std::shared_ptr<Settings>& settings = known[layers];
        if (!settings) {
            settings = std::make_shared<Settings>(flags);
            RunSettings& of_run = *settings;
            of_run = RunSettings{};
            std::ranges::for_each(layers, [&](const Layer* layer) { apply_all(layer->assignments, of_run); });
            apply_all(invocation.assignments, of_run);
        }
        result.settings.push_back(settings);
    }
    result.files = configurations.files();
    return result;
}

} // namespace navcheck::tool
