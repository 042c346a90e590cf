#include "navmesh/left_behind.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "navmesh/section_parts.hpp"

#include <algorithm>
#include <set>

namespace navcheck {

void refuse_oversized_numbers(const Document& document) {
    if (const auto found = document.quirks.find(Quirk::oversized_number); found != document.quirks.end()) {
        refuse_at(document.import_record ? std::nullopt : std::optional{found->second.first_offset},
                  FailureKind::unsupported, "{} is too big to keep, so the file cannot be written",
                  found->second.first_text);
    }
}

std::vector<Message> markup_left_behind(const Document& document) {
    constexpr std::array<std::pair<Quirk, std::string_view>, 3> kinds{
        {{Quirk::comment, "comment"},
         {Quirk::processing_instruction, "processing instruction"},
         {Quirk::doctype, "DOCTYPE"}}};
    std::vector<Message> notes;
    for (const auto& [quirk, name] : kinds) {
        if (const auto found = document.quirks.find(quirk); found != document.quirks.end()) {
            notes.emplace_back("left behind " + count_text(found->second.count, name));
        }
    }
    return notes;
}

std::vector<Message> all_but_geometry_left_behind(const Document& document, std::string_view format,
                                                  bool keeps_user_data) {
    std::set<std::string> lost;
    for (const ElementId section : other_sections(document.tree)) {
        // The cells only serve to place the other two.
        if (const std::string& name = document.tree[section].name;
            name != "mappingTo2D" && name != "anchors" && name != "offMeshConnections") {
            lost.insert(fmt::format("<{}>", shorten(name)));
        }
    }
    const auto has_attributes = [](const Element& element) {
        return element.depth <= 1 && element.name.starts_with("mesh") && !element.attributes.empty();
    };
    for (const auto& [has, name] :
         {std::pair{!document.mesh.attributes(FaceAttribute::section_id).values.empty(), "sectionID"},
          std::pair{!keeps_user_data && !document.mesh.attributes(FaceAttribute::user_data).values.empty(), "userData"},
          std::pair{!document.extra_attributes.empty(), "unknown attributes"},
          std::pair{std::ranges::any_of(document.tree.elements, has_attributes), "the attributes of <mesh>"},
          std::pair{document.raw_block.has_value(), "the raw block"}}) {
        if (has) {
            lost.insert(name);
        }
    }
    std::vector<Message> notes = markup_left_behind(document);
    for (const std::string& name : lost) {
        notes.push_back(say("left behind {}, which {} cannot hold", name, format));
    }
    return notes;
}

std::vector<Message> all_but_shape_left_behind(const Document& document, std::string_view format) {
    std::vector<Message> notes = all_but_geometry_left_behind(document, format);
    if (!document.mesh.attributes(FaceAttribute::surface_type).values.empty()) {
        notes.push_back(say("left behind surfaceType, which {} cannot hold", format));
    }

    return notes;
}

} // namespace navcheck
