#pragma once

#include "base/say.hpp"
#include "navmesh/polygon_places.hpp"

#include <navcheck/repair.hpp>

namespace navcheck::patching {

/// The log of a patch. It takes the polygons of the mesh that is being edited, and names them as the input does.
class PatchLog {
public:
    /// `sources` has the input's polygon for each of the mesh's, or is empty while they are the same.
    PatchLog(const PolygonMesh& input, std::span<const PolygonId> sources) : input_(input), sources_(sources) {}

    [[nodiscard]] Message name(PolygonId polygon) const { return polygon_text(input_, in_input(polygon)); }
    [[nodiscard]] Change entry(const char* action, PolygonId polygon, Message message) const {
        return {remark_on(input_, in_input(polygon), std::move(message)), action};
    }

    template <class... Args>
    void change(const char* action, PolygonId polygon, Wording<Args...> format, const Args&... args) {
        changes.push_back(entry(action, polygon, say(format, args...)));
    }
    template <class... Args>
    void refuse(const char* cause, PolygonId polygon, Wording<Args...> format, const Args&... args) {
        refusals.push_back(entry(cause, polygon, say(format, args...)));
    }

    std::vector<Change> changes;
    std::vector<Change> refusals;

private:
    [[nodiscard]] PolygonId in_input(PolygonId polygon) const {
        return sources_.empty() ? polygon : sources_[polygon.index()];
    }

    const PolygonMesh& input_;
    std::span<const PolygonId> sources_;
};

} // namespace navcheck::patching
