#include "formats/assimp/fbx_settings.hpp"
#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace navcheck {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view block_start = "Properties70";

bool is_binary_fbx(std::string_view content) {
    return content.starts_with("Kaydara FBX");
}

/// The numbers that follow a property's name, each after a letter for its type. Three texts come before them.
std::vector<double> binary_numbers(std::string_view rest) {
    std::vector<double> numbers;
    while (rest.size() >= 5 && numbers.size() < 3) {
        const ByteView value{rest.substr(1)};
        if (rest.front() == 'S' && numbers.empty() && value.u32(0) <= rest.size() - 5) {
            rest.remove_prefix(5 + std::size_t{value.u32(0)});
        } else if (rest.front() == 'D' && rest.size() >= 9) {
            numbers.push_back(std::bit_cast<double>(value.u64(0)));
            rest.remove_prefix(9);
        } else {
            return rest.front() == 'I' && numbers.empty() ? std::vector{static_cast<double>(value.i32(0))} : numbers;
        }
    }
    return numbers;
}

std::vector<double> text_numbers(std::string_view rest) {
    rest = rest.substr(0, rest.find_first_of("\r\n}"));
    std::vector<double> numbers;
    for (std::size_t comma = rest.find(','); comma != nowhere; comma = rest.find(',')) {
        rest.remove_prefix(comma + 1);
        if (const std::optional<double> number = parse_real(trim(rest.substr(0, rest.find(','))))) {
            numbers.push_back(*number);
        }
    }
    return numbers;
}

/// The properties of one object. Neither spelling of FBX compresses them, so they are found by their names.
struct PropertyBlock {
    std::string_view bytes;
    bool is_binary = false;

    /// Empty if it has no such property.
    [[nodiscard]] std::vector<double> numbers(std::string_view name) const {
        std::string key = is_binary ? "S" : "\"";
        if (is_binary) {
            append_little_endian(key, name.size(), 4);
        }
        key.append(name).append(is_binary ? "" : "\"");
        const std::size_t at = bytes.find(key);
        return at == nowhere ? std::vector<double>{}
                             : (is_binary ? binary_numbers : text_numbers)(bytes.substr(at + key.size()));
    }
    [[nodiscard]] double number_or(std::string_view name, double absent) const {
        const std::vector<double> found = numbers(name);
        return found.empty() ? absent : found.front();
    }
};

/// The first that starts at or after `from`.
PropertyBlock block_after(std::string_view content, std::size_t from) {
    const std::size_t start = content.find(block_start, from);
    return start == nowhere ? PropertyBlock{}
                            : PropertyBlock{content.substr(start, content.find(block_start, start + 1) - start),
                                            is_binary_fbx(content)};
}

/// What every node has unless it says otherwise.
PropertyBlock node_template(std::string_view content) {
    using namespace std::string_view_literals;
    return block_after(content, content.find(is_binary_fbx(content) ? "S\7\0\0\0FbxNode"sv : "\"FbxNode\""sv));
}

/// As 7400 is for 7.4. Nothing if the file does not say.
std::optional<double> fbx_version(std::string_view content) {
    constexpr std::size_t in_binary_header = 23;
    if (is_binary_fbx(content)) {
        return content.size() < in_binary_header + 4 ? std::nullopt
                                                     : std::optional<double>{ByteView{content}.u32(in_binary_header)};
    }
    constexpr std::string_view key = "FBXVersion:";
    const std::size_t at = content.find(key);
    const std::string_view rest = at == nowhere ? "" : content.substr(at + key.size());
    return parse_real(trim(rest.substr(0, rest.find_first_of("\r\n}"))));
}

} // namespace

void require_readable_fbx(std::string_view content) {
    if (const std::optional<double> version = fbx_version(content); version && *version < 7000) {
        refuse(FailureKind::unsupported,
               "this is FBX {:.1f}, and Assimp reads none before version 7; export it as FBX 2011 or later, or as glTF",
               *version / 1000);
    }
    const double usual_order = node_template(content).number_or("RotationOrder", 0);
    for (std::size_t at = content.find(block_start); at != nowhere; at = content.find(block_start, at + 1)) {
        const PropertyBlock block = block_after(content, at);
        // FBX always applies that rotation as XYZ, and Assimp in the node's order. About one axis they agree.
        const std::vector<double> angles = block.numbers("GeometricRotation");
        if (std::ranges::count_if(angles, [](double angle) { return std::abs(angle) > 1e-4; }) > 1 &&
            block.number_or("RotationOrder", usual_order) != 0) {
            refuse_at(at, FailureKind::unsupported,
                      "a node has a GeometricRotation and a RotationOrder other than XYZ, and Assimp would misplace "
                      "its mesh; reset the node's pivot in the editor, or export as glTF");
        }
    }
}

Inheritance default_inheritance(std::string_view content) {
    const double type = node_template(content).number_or("InheritType", 1);
    return type == 0   ? Inheritance::scale_after_rotation
           : type == 2 ? Inheritance::no_parent_scale
                       : Inheritance::whole_transform;
}

} // namespace navcheck
