// A binary scene keeps its nodes as one array of integers, which index its names, its values and its paths.

#include "formats/godot/godot_file.hpp"

#include <map>

namespace navcheck::godot {
namespace {

constexpr std::uint32_t marker_bit = 1U << 30U;
constexpr std::uint32_t index_bits = (1U << 24U) - 1;
constexpr std::uint32_t name_bits = (1U << 18U) - 1;

class Unbundler {
public:
    Unbundler(File& file, ValueId bundle) : file_(file) {
        const std::vector<ValueId> items = file.items(bundle);
        for (std::size_t index = 0; index + 1 < items.size(); index += 2) {
            entries_[file[items[index]].text] = items[index + 1];
        }
        names_ = file.items(entries_["names"]);
        variants_ = file.items(entries_["variants"]);
        paths_ = file.items(entries_["node_paths"]);
        fields_ = file.numbers(entries_["nodes"]);
    }

    void run() {
        const std::span<const double> count = file_.numbers(entries_["node_count"]);
        if (count.size() != 1 || !(count[0] >= 1)) {
            refuse(FailureKind::structure, "the scene has no nodes");
        }
        while (static_cast<double>(file_.nodes.size()) < count[0]) {
            file_.nodes.push_back(read_node());
        }
        if (const std::span<const double> base = file_.numbers(entries_["base_scene"]); !base.empty()) {
            file_.nodes.front().instance = item(variants_, whole(base[0]));
        }
    }

private:
    [[noreturn]] void damaged() const {
        refuse(FailureKind::structure, "node {} of the scene is cut short, or names something that does not exist",
               file_.nodes.size());
    }

    [[nodiscard]] std::uint32_t whole(double number) const {
        if (!(number >= INT32_MIN && number <= INT32_MAX)) {
            damaged();
        }
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(number));
    }

    std::uint32_t field() {
        if (fields_.empty()) {
            damaged();
        }
        return whole(std::exchange(fields_, fields_.subspan(1)).front());
    }

    [[nodiscard]] ValueId item(const std::vector<ValueId>& items, std::uint32_t index) const {
        if (index >= items.size()) {
            damaged();
        }
        return items[index];
    }

    SceneNode read_node() {
        SceneNode node;
        if (const std::uint32_t parent = field(); parent != UINT32_MAX && parent != INT32_MAX) {
            if ((parent & marker_bit) != 0) {
                node.parent_path = file_[item(paths_, parent & index_bits)].text;
            } else if (parent < file_.nodes.size()) {
                node.parent = parent;
            } else {
                damaged();
            }
        }
        field();
        if (const std::uint32_t type = field(); type != INT32_MAX) {
            node.type = file_[item(names_, type)].text;
        }
        node.name = file_[item(names_, field() & name_bits)].text;
        if (const std::uint32_t instance = field(); instance != UINT32_MAX) {
            node.is_placeholder = (instance & marker_bit) != 0;
            node.instance = node.is_placeholder ? ValueId{} : item(variants_, instance & index_bits);
        }
        for (std::uint32_t left = field(); left > 0; --left) {
            const std::string_view name = file_[item(names_, field() & ~marker_bit)].text;
            if (const ValueId value = item(variants_, field()); is_navigation_property(name)) {
                node.properties.push_back({name, value});
            }
        }
        for (std::uint32_t groups = field(); groups > 0; --groups) {
            node.groups.push_back(file_[item(names_, field())].text);
        }
        return node;
    }

    File& file_;
    std::map<std::string_view, ValueId> entries_;
    std::vector<ValueId> names_;
    std::vector<ValueId> variants_;
    std::vector<ValueId> paths_;
    std::span<const double> fields_;
};

} // namespace

void unbundle_scene(File& file, ValueId bundle) {
    Unbundler{file, bundle}.run();
}

} // namespace navcheck::godot
