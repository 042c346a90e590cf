#include "formats/godot/patch_file.hpp"
#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/godot/space.hpp"
#include "formats/godot/text_values.hpp"

#include <algorithm>

namespace navcheck::godot {
namespace {

using patching::Editor;
using patching::StoreEdits;

/// The two properties of one resource, and what is to become of them.
struct MeshEdit {
    const File& file;
    const Editor& editor;
    const StoreEdits& edits;
    const Property& vertices;
    const Property& polygons;
    std::size_t dimensions;

    /// The number in the file of a piece that is as it was read.
    [[nodiscard]] std::optional<std::size_t> kept_number(PolygonId id) const {
        return editor.changed().contains(id)
                   ? std::nullopt
                   : std::optional<std::size_t>{id.index() -
                                                editor.mesh.groups[edits.store->groups.front()].first.index()};
    }
    [[nodiscard]] std::vector<std::uint32_t> corners_of(PolygonId id) const {
        std::vector<std::uint32_t> corners;
        std::ranges::transform(editor.changed().at(id).ring, std::back_inserter(corners),
                               [&](const patching::Corner& corner) { return edits.number_of(corner); });
        if (editor.mesh.groups[edits.store->groups.front()].lists_backwards) {
            std::ranges::reverse(corners);
        }
        return corners;
    }
};

/// There is one, or the resource would have had nothing to edit.
const Property& property_named(const Resource& resource, std::string_view name) {
    return *std::ranges::find(resource.properties.rbegin(), resource.properties.rend(), name, &Property::name);
}

/// Where the numbers of a packed array or a plain list stand in a text, and where it ends.
struct NumberList {
    NumberList(std::string_view whole, std::size_t start) : text(whole), first(start) {
        std::size_t at = text.find_first_of("([", start) + 1;
        while (text[at] != ')' && text[at] != ']') {
            const std::size_t stop = text.find_first_of(text[at] == ';' ? "\r\n" : " \t\r\n,;)]", at);
            if (stop != at && text[at] != ';') {
                numbers.emplace_back(at, stop);
            }
            at = std::max(stop, at + 1);
        }
        end = at + 1;
    }

    /// What stands before the number `index`, if there is such a one and that is no comment.
    [[nodiscard]] std::string_view separator(std::size_t index) const {
        const std::string_view found =
            index < numbers.size()
                ? text.substr(numbers[index - 1].second, numbers[index].first - numbers[index - 1].second)
                : ";";
        return found.find(';') == std::string_view::npos ? found : ", ";
    }

    std::string_view text;
    std::size_t first;
    std::size_t end = 0;
    std::vector<std::pair<std::size_t, std::size_t>> numbers;
};

void edit_vertices_in_text(const MeshEdit& mesh, std::vector<TextEdit>& found) {
    if (mesh.edits.vertices.empty()) {
        return;
    }
    const NumberList list{mesh.file.content, static_cast<std::size_t>(mesh.file[mesh.vertices.value].offset)};
    const std::span<const double> old = mesh.file.numbers(mesh.vertices.value);
    std::string added;
    for (const auto& [number, stored] : mesh.edits.vertices) {
        for (std::size_t axis = 0; axis < mesh.dimensions; ++axis) {
            const std::size_t index = number * mesh.dimensions + axis;
            const float value = to_vector(stored)[axis];
            if (index >= old.size()) {
                added.append(list.separator(axis == 0 ? mesh.dimensions : 1)).append(exact_text(value));
            } else if (to_float(old[index]) != value) {
                found.push_back({list.numbers[index].first, list.numbers[index].second, exact_text(value)});
            }
        }
    }
    found.push_back({list.numbers.back().second, list.numbers.back().second, std::move(added)});
}

void edit_polygons_in_text(const MeshEdit& mesh, std::vector<TextEdit>& found) {
    const std::string_view text = mesh.file.content;
    const std::vector<ValueId> items = mesh.file.items(mesh.polygons.value);
    const auto start_of = [&](std::size_t number) { return static_cast<std::size_t>(mesh.file[items[number]].offset); };
    const auto list_of = [&](std::size_t number) { return NumberList{text, start_of(number)}; };
    // New polygons are spelt like the first one that has corners.
    std::size_t first_whole = 0;
    while (first_whole + 1 < items.size() && list_of(first_whole).numbers.size() < 3) {
        ++first_whole;
    }
    const NumberList model = list_of(first_whole);
    const auto spell = [&](PolygonId id) {
        std::string spelt{text.substr(model.first, model.numbers.front().first - model.first)};
        const std::size_t opening = spelt.size();
        for (const std::uint32_t corner : mesh.corners_of(id)) {
            spelt.append(spelt.size() == opening ? "" : model.separator(1)).append(std::to_string(corner));
        }
        return spelt.append(text.substr(model.numbers.back().second, model.end - model.numbers.back().second));
    };
    const std::string_view between = items.size() > 1 ? text.substr(list_of(0).end, start_of(1) - list_of(0).end) : ";";
    const std::uint32_t first = mesh.editor.mesh.groups[mesh.edits.store->groups.front()].first.index();
    // One that goes takes the separator after it along or, at the end of the list, the one before it.
    const auto is_new = [&](PolygonId id) { return id.index() >= mesh.editor.mesh.states.size(); };
    const auto new_ones = std::ranges::find_if(mesh.edits.order, is_new);
    const std::size_t kept_end = new_ones == mesh.edits.order.begin() ? 0 : std::prev(new_ones)->index() - first + 1;
    const auto last = mesh.editor.changed().lower_bound(PolygonId{first + kept_end});
    for (auto changed = mesh.editor.changed().lower_bound(PolygonId{first}); changed != last; ++changed) {
        const std::size_t number = changed->first.index() - first;
        found.push_back(changed->second.size() == 0
                            ? TextEdit{start_of(number), start_of(number + 1), ""}
                            : TextEdit{start_of(number), list_of(number).end, spell(changed->first)});
    }
    TextEdit tail{kept_end == 0 ? start_of(0) : list_of(kept_end - 1).end, list_of(items.size() - 1).end, ""};
    for (const PolygonId id : std::span{new_ones, mesh.edits.order.end()}) {
        tail.text
            .append(kept_end == 0 && tail.text.empty()            ? ""
                    : between.find(';') == std::string_view::npos ? between
                                                                  : ", ")
            .append(spell(id));
    }
    if (mesh.edits.order.empty() && trim(text.substr(tail.end, 100)).starts_with(',')) {
        tail.end = text.find(',', tail.end) + 1;
    }
    found.push_back(std::move(tail));
}

void edit_vertices_in_binary(const MeshEdit& mesh, std::vector<TextEdit>& found) {
    if (mesh.edits.vertices.empty()) {
        return;
    }
    const std::string_view content = mesh.file.content;
    const std::size_t real_size = mesh.file.has_doubles ? 8 : 4;
    // Each value starts with its tag and its count.
    const auto vertices_at = static_cast<std::size_t>(mesh.file[mesh.vertices.value].offset) + 8;
    std::string numbers{content.substr(vertices_at, static_cast<std::size_t>(mesh.vertices.end) - vertices_at)};
    for (const auto& [number, stored] : mesh.edits.vertices) {
        std::string vertex;
        for (std::size_t axis = 0; axis < mesh.dimensions; ++axis) {
            const float value = to_vector(stored)[axis];
            append_little_endian(vertex,
                                 real_size == 8 ? std::bit_cast<std::uint64_t>(double{value})
                                                : std::bit_cast<std::uint32_t>(value),
                                 real_size);
        }
        numbers.replace(number * vertex.size(), vertex.size(), vertex);
    }
    TextEdit vertices{vertices_at - 4, static_cast<std::size_t>(mesh.vertices.end), ""};
    append_little_endian(vertices.text, numbers.size() / real_size / mesh.dimensions, 4);
    vertices.text += numbers;
    found.push_back(std::move(vertices));
}

void edit_polygons_in_binary(const MeshEdit& mesh, std::vector<TextEdit>& found) {
    const std::string_view content = mesh.file.content;

    constexpr std::uint32_t int32_array_tag = 32;
    const std::vector<ValueId> items = mesh.file.items(mesh.polygons.value);
    const auto start_of = [&](std::size_t number) {
        return static_cast<std::size_t>(number < items.size() ? mesh.file[items[number]].offset : mesh.polygons.end);
    };
    TextEdit polygons{start_of(0) - 4, start_of(items.size()), ""};
    // The top bit of an array's count is a flag.
    append_little_endian(polygons.text,
                         (ByteView{content}.u32(polygons.first) & ~std::uint32_t{INT32_MAX}) | mesh.edits.order.size(),
                         4);
    for (const PolygonId id : mesh.edits.order) {
        if (const std::optional<std::size_t> kept = mesh.kept_number(id)) {
            polygons.text += content.substr(start_of(*kept), start_of(*kept + 1) - start_of(*kept));
            continue;
        }
        const std::vector<std::uint32_t> corners = mesh.corners_of(id);
        append_little_endian(polygons.text, int32_array_tag, 4);
        append_little_endian(polygons.text, corners.size(), 4);
        std::ranges::for_each(corners, [&](std::uint32_t corner) { append_little_endian(polygons.text, corner, 4); });
    }
    found.push_back(std::move(polygons));
}

/// The table of resources comes before them all, and says where each starts.
std::string binary_with(const File& file, std::span<const TextEdit> edits) {
    std::string content;
    std::map<std::size_t, std::size_t> moves{{0, 0}};
    std::size_t copied = 0;
    for (const TextEdit& edit : edits) {
        content.append(file.content, copied, edit.first - copied).append(edit.text);
        copied = edit.end;
        moves[copied] = content.size();
    }
    content.append(file.content, copied);
    for (const std::size_t field : file.offset_fields) {
        const auto offset = static_cast<std::size_t>(ByteView{file.content}.u64(field));
        const auto [old_start, new_start] = *std::prev(moves.upper_bound(offset));
        std::string moved;
        append_little_endian(moved, offset - old_start + new_start, 8);
        content.replace(field, 8, moved);
    }
    return content;
}

} // namespace

std::string patched_file(const std::string& bytes, std::span<const EditedResource> resources, const Editor& editor) {
    const std::unique_ptr<File> file = read_file(Source::from_view(std::as_bytes(std::span{bytes})));
    std::vector<TextEdit> edits;
    for (const auto& [number, edited] : resources) {
        const Resource& resource = file->resources[number];
        const Property& polygons = property_named(resource, "polygons");
        // What has only polygons of no corners may have no vertices.
        const Property& vertices =
            find_property(resource.properties, "vertices") ? property_named(resource, "vertices") : polygons;
        const MeshEdit mesh{*file, editor, *edited, vertices, polygons, resource.type == "NavigationPolygon" ? 2U : 3U};
        if (file->text) {
            edit_vertices_in_text(mesh, edits);
            edit_polygons_in_text(mesh, edits);
        } else {
            edit_vertices_in_binary(mesh, edits);
            edit_polygons_in_binary(mesh, edits);
        }
    }
    std::ranges::stable_sort(edits, {}, &TextEdit::first);
    if (std::ranges::adjacent_find(edits, [](const TextEdit& a, const TextEdit& b) { return a.end > b.first; }) !=
            edits.end() ||
        (!file->text && edits.front().first < file->offset_fields.back() + 8)) {
        refuse(FailureKind::structure, "the file's resources lie over one another, so it cannot be patched");
    }
    if (file->text) {
        return with_edits(bytes, edits);
    }
    const std::string content = binary_with(*file, edits);
    return file->is_packed ? pack_like(bytes, content) : content;
}

} // namespace navcheck::godot
