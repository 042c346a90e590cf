// A node's slots are in the order in which the file connects materials to it.

#include "formats/assimp/fbx_slots.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// The first values of a record. A number stays as the file spells it, which is enough to tell two ids apart.
struct FbxRecord {
    std::string_view kind;
    std::vector<std::string_view> values{};
};
constexpr std::size_t wanted_values = 3;

std::vector<std::string_view> binary_values(std::string_view rest) {
    std::vector<std::string_view> values;
    while (values.size() < wanted_values && rest.size() >= 9 && (rest.front() == 'L' || rest.front() == 'S')) {
        const bool is_text = rest.front() == 'S';
        const std::string_view value = is_text ? rest.substr(5, ByteView{rest}.u32(1)) : rest.substr(1, 8);
        rest.remove_prefix((is_text ? 5 : 1) + value.size());
        // A name is followed by a zero and its class.
        values.push_back(is_text ? value.substr(0, value.find('\0')) : value);
    }
    return values;
}

/// Each record starts with where it ends, how many values it has and how long those are, and then its kind.
template <class Visit>
void for_each_binary_record(std::string_view content, Visit visit) {
    constexpr std::size_t header_size = 27;
    const std::size_t word = content.size() >= header_size && ByteView{content}.u32(23) >= 7500 ? 8 : 4;
    for (std::size_t at = header_size; at + 3 * word < content.size();) {
        const std::uint64_t end = little_endian(content.substr(at), word);
        const std::size_t named = at + 3 * word + 1;
        const std::string_view kind = content.substr(named, ByteView{content}.u8(named - 1));
        visit(FbxRecord{kind, binary_values(content.substr(named + kind.size()))});
        // These two have records and no values. An empty record closes a list.
        const bool goes_in = kind == "Objects" || kind == "Connections" || end <= at;
        at = goes_in ? named + kind.size() : static_cast<std::size_t>(std::min<std::uint64_t>(end, content.size()));
    }
}

template <class Visit>
void for_each_text_record(std::string_view content, Visit visit) {
    while (!content.empty()) {
        std::string_view line = content.substr(0, content.find_first_of("\r\n"));
        content.remove_prefix(std::min(line.size() + 1, content.size()));
        FbxRecord record{trim(line.substr(0, line.find(':')))};
        for (std::size_t mark = line.find(':'); mark != std::string_view::npos && record.values.size() < wanted_values;
             mark = line.find(',')) {
            line = trim(line.substr(mark + 1));
            const bool is_text = line.starts_with('"');
            line.remove_prefix(is_text ? 1 : 0);
            const std::string_view value = line.substr(0, line.find_first_of(is_text ? "\"" : ", \t}"));
            line.remove_prefix(value.size());
            // A name follows its class.
            const std::size_t colons = value.find("::");
            record.values.push_back(colons == std::string_view::npos ? value : value.substr(colons + 2));
        }
        visit(record);
    }
}

} // namespace

std::map<std::string_view, std::vector<std::string_view>> material_slots(std::string_view content) {
    std::map<std::string_view, std::string_view> nodes;
    std::map<std::string_view, std::string_view> materials;
    std::map<std::string_view, std::vector<std::string_view>> slots;
    const auto take = [&](const FbxRecord& record) {
        const auto& [kind, values] = record;
        if (values.size() >= 2 && (kind == "Model" || kind == "Material")) {
            (kind == "Model" ? nodes : materials).emplace(values[0], values[1]);
        } else if (values.size() == wanted_values && kind == "C" && materials.contains(values[1]) &&
                   nodes.contains(values[2])) {
            slots[nodes[values[2]]].push_back(materials[values[1]]);
        }
    };
    if (content.starts_with("Kaydara FBX")) {
        for_each_binary_record(content, take);
    } else {
        for_each_text_record(content, take);
    }
    return slots;
}

} // namespace navcheck
