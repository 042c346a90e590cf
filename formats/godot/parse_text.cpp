// The sections of a .tres, a .tscn and a project.godot.

#include "base/text.hpp"
#include "formats/godot/text_values.hpp"

namespace navcheck::godot {
namespace {

struct Heading {
    std::string_view name;
    std::vector<Property> attributes{};
    std::uint64_t offset = 0;
};

class SectionParser {
public:
    explicit SectionParser(File& file) : file_(file), text_(file) {}

    void parse_resources_and_nodes() {
        if (text_.peek() != '[') {
            refuse_at(text_.offset(), FailureKind::syntax, "a Godot file starts with [gd_scene] or [gd_resource]");
        }
        const Heading first = heading();
        const std::span<const double> format = file_.numbers(find_property(first.attributes, "format"));
        if (first.name != "gd_scene" && first.name != "gd_resource") {
            refuse_at(first.offset, FailureKind::syntax, "a Godot file starts with [gd_scene] or [gd_resource]");
        }
        if (!format.empty() && !(format[0] >= 2 && format[0] <= 4)) {
            refuse_at(first.offset, FailureKind::unsupported,
                      "this file has format {}; those of Godot 3 and 4, formats 2 to 4, are read", format[0]);
        }
        file_.is_godot_3 = !format.empty() && format[0] == 2;
        main_type_ = text_of(first, "type");
        properties([](std::string_view) { return false; });
        while (text_.peek() != '\0') {
            section(heading());
        }
        if (first.name == "gd_resource" ? !file_.main_resource : file_.nodes.empty()) {
            refuse_at(text_.offset(), FailureKind::syntax, "the file ends before its {}",
                      first.name == "gd_resource" ? "[resource]" : "first [node]");
        }
    }

    void parse_settings() {
        file_.resources.push_back({"", properties([](std::string_view) { return true; })});
        while (text_.take('[')) {
            std::string_view name = text_.word();
            // A setting of a plug-in may have any name.
            for (; !text_.take(']'); name = {}) {
                text_.skip_character();
            }
            const bool is_needed = name == "application" || name == "navigation" || name == "layer_names";
            file_.resources.push_back({name, properties([&](std::string_view) { return is_needed; })});
        }
    }

private:
    Heading heading() {
        Heading found{{}, {}, text_.offset()};
        text_.expect('[');
        found.name = text_.word();
        while (!text_.take(']')) {
            const std::string_view name = text_.word();
            text_.expect('=');
            found.attributes.push_back({name, text_.value()});
        }
        return found;
    }

    template <class IsNeeded>
    std::vector<Property> properties(IsNeeded is_needed) {
        std::vector<Property> kept;
        while (text_.peek() != '[' && text_.peek() != '\0') {
            const std::string_view name = text_.property_name();
            const std::size_t numbers = file_.all_numbers.size();
            text_.peek();
            const std::size_t start = text_.offset();
            const ValueId value = text_.value();
            if (is_needed(name)) {
                kept.push_back({name, value, text_.since(start), text_.offset()});
            } else {
                file_.drop_from(value.index(), numbers);
            }
        }
        return kept;
    }

    /// Godot 3's ids are numbers, whose spelling serves as well.
    [[nodiscard]] std::string_view text_of(const Heading& found, std::string_view attribute) const {
        const ValueId value = find_property(found.attributes, attribute);
        return value ? file_[value].text : std::string_view{};
    }

    void add_resource(std::string_view type) {
        const bool is_needed = is_needed_resource(type);
        file_.resources.push_back({type, properties([&](std::string_view) { return is_needed; })});
    }

    void section(const Heading& found) {
        const auto next_resource = static_cast<std::uint32_t>(file_.resources.size());
        if (found.name == "sub_resource") {
            text_.internal_ids[text_of(found, "id")] = next_resource;
            return add_resource(text_of(found, "type"));
        }
        if (found.name == "resource") {
            file_.main_resource = next_resource;
            return add_resource(main_type_);
        }
        if (found.name == "node") {
            const bool has_parent = bool{find_property(found.attributes, "parent")};
            file_.nodes.push_back({.name = text_of(found, "name"),
                                   .type = text_of(found, "type"),
                                   .parent_path = has_parent ? std::optional{text_of(found, "parent")} : std::nullopt,
                                   .instance = find_property(found.attributes, "instance"),
                                   .is_placeholder = bool{find_property(found.attributes, "instance_placeholder")},
                                   .properties = properties(is_navigation_property),
                                   .offset = found.offset});
            for (const ValueId group : file_.items(find_property(found.attributes, "groups"))) {
                file_.nodes.back().groups.push_back(file_[group].text);
            }
            return;
        }
        if (found.name == "ext_resource") {
            text_.external_ids[text_of(found, "id")] = static_cast<std::uint32_t>(file_.externals.size());
            file_.externals.push_back({text_of(found, "path"), uid_from_text(text_of(found, "uid"))});
        } else if (found.name != "connection" && found.name != "editable") {
            refuse_at(found.offset, FailureKind::syntax, "{} is not a section of a Godot file", in_quotes(found.name));
        }
        properties([](std::string_view) { return false; });
    }

    File& file_;
    TextValues text_;
    std::string_view main_type_;
};

} // namespace

void parse_text(File& file) {
    // Growing by doubling would copy the arrays. A guess that is too high only costs addresses.
    file.values.reserve(std::min(file.content.size() / 32, max_mesh_elements));
    file.all_numbers.reserve(std::min(file.content.size() / 8, max_mesh_elements));
    SectionParser{file}.parse_resources_and_nodes();
}

void parse_project(File& file) {
    SectionParser{file}.parse_settings();
}

} // namespace navcheck::godot
