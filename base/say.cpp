#include "base/say.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck {
namespace {

struct UsualSpelling {
    std::string operator()(const Point& point) const { return point_text(point); }
    std::string operator()(const SourcePoint& point) const {
        return fmt::format("({}, {}{})", float_text(point.at.x), float_text(point.at.y),
                           point.is_flat ? "" : ", " + float_text(point.at.z));
    }
    std::string operator()(Length length) const { return number_text(length.value); }
    std::string operator()(Area area) const { return number_text(area.value); }
    std::string operator()(VertexId vertex) const { return fmt::format("vertex {}", vertex.index()); }
    std::string operator()(FaceId face) const { return fmt::format("face {}", face.index()); }
    std::string operator()(HalfEdgeId edge) const {
        return fmt::format("edge {} of face {}", edge_number(edge), face_of(edge).index());
    }
    std::string operator()(PolygonId polygon) const { return fmt::format("polygon {}", polygon.index()); }
    std::string operator()(PolygonEdgeId edge) const { return fmt::format("polygon edge {}", edge.index()); }
};

} // namespace

Message::Message(const Value& value)
    : std::string(std::visit(UsualSpelling{}, value)), arguments_{{value, 0, size()}} {}

Message detail::finish_message(MessageDraft& draft, fmt::string_view format, fmt::format_args arguments) {
    fmt::vformat_to(fmt::appender{draft.text}, format, arguments);
    return {fmt::to_string(draft.text), std::move(draft.arguments)};
}

std::string float_text(double value) {
    return std::abs(value) < 1e38 ? fmt::format("{}", static_cast<float>(value) + 0.0F) : fmt::format("{:.9g}", value);
}

std::string point_text(const Point& point) {
    return fmt::format("({}, {}, {})", number_text(point.x), number_text(point.y), number_text(point.z));
}

} // namespace navcheck

fmt::format_context::iterator fmt::formatter<navcheck::detail::Splice>::format(const navcheck::detail::Splice& splice,
                                                                               format_context& context) {
    for (navcheck::Message::Argument argument : splice.piece.arguments()) {
        argument.first += splice.draft->text.size();
        splice.draft->arguments.push_back(argument);
    }
    return std::copy(splice.piece.begin(), splice.piece.end(), context.out());
}
