#include "element_offsets.hpp"

#include "io/line_finder.hpp"

namespace navcheck {

std::optional<std::uint64_t> ElementOffsets::offset_of(const Subject& subject) const {
    if (subject.face.index() < faces.size()) {
        return faces[subject.face.index()];
    }
    if (subject.vertex.index() < vertices.size()) {
        return vertices[subject.vertex.index()];
    }
    return std::nullopt;
}

void ElementOffsets::locate(std::span<Remark* const> remarks) const {
    if (text) {
        std::vector<Place*> places;
        places.reserve(remarks.size());
        for (Remark* const remark : remarks) {
            places.push_back(&remark->place);
        }
        find_lines(*text, std::move(places));
    }
}

} // namespace navcheck
