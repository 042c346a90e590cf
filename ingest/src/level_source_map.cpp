#include "level_source_map.hpp"

#include "io/line_finder.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/places.hpp"

namespace navcheck {
namespace {

class LevelSourceMap final : public SourceMap {
public:
    LevelSourceMap(Level& level, Draft& draft, const Placement& placement)
        : vertices_{std::move(draft.positions), std::move(level.vertex_origins)},
          faces_{std::move(draft.polygons), std::move(level.polygon_origins)}, text_(level.text),
          placement_(placement) {}

    [[nodiscard]] std::optional<std::uint64_t> offset_of(const Subject& subject) const override {
        const auto [origins, number] = origin_of(subject);
        return number < origins->offsets.size() ? std::optional{origins->offsets[number]} : std::nullopt;
    }

    void locate(std::span<Remark* const> remarks) const override {
        std::vector<Place*> places;
        for (Remark* const remark : remarks) {
            if (const auto [origins, number] = origin_of(anchor_of(*remark)); origins->part && number != UINT32_MAX) {
                remark->place.part = origins->part(number);
            }
            if (remark->position) {
                remark->place.source_position = to_source_units(placement_, *remark->position);
            }
            places.push_back(&remark->place);
        }
        if (text_) {
            find_lines(*text_, std::move(places));
        }
    }

    [[nodiscard]] std::optional<SourceNumbers> numbers() const override {
        return SourceNumbers{faces_.numbers, vertices_.numbers};
    }

private:
    struct Trace {
        std::vector<std::uint32_t> numbers;
        Origins origins;
    };

    [[nodiscard]] std::pair<const Origins*, std::uint32_t> origin_of(const Subject& subject) const {
        const Trace& trace = subject.face ? faces_ : vertices_;
        const std::uint32_t index = subject.face ? subject.face.index() : subject.vertex.index();
        return {&trace.origins, index < trace.numbers.size() ? trace.numbers[index] : UINT32_MAX};
    }

    Trace vertices_;
    Trace faces_;
    std::optional<Source> text_;
    Placement placement_;
};

} // namespace

std::shared_ptr<const SourceMap> make_level_source_map(Level& level, Draft& draft, const Placement& placement) {
    return std::make_shared<LevelSourceMap>(level, draft, placement);
}

} // namespace navcheck
