#pragma once

#include "generate/window.hpp"

namespace navcheck::generate {

/// Where an upright plane cuts a face, with `from` <= `to` along the plane. For a wall the two are equal.
struct Cut {
    double from = 0;
    double to = 0;
    double from_z = 0;
    double to_z = 0;
    FaceId face;

    [[nodiscard]] double z_at(double along) const { return from_z + (to_z - from_z) * ((along - from) / (to - from)); }
};

/// `place(corner)` gives how far a corner lies along the plane, and how far to one side of it.
template <class Place>
std::optional<Cut> cut_triangle(const Triangle& corners, FaceId face, Place place) {
    const std::array<Vec, 3> places{place(corners[0]), place(corners[1]), place(corners[2])};
    std::array<std::pair<double, double>, 2> ends;
    std::size_t count = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t after = k == 2 ? 0 : k + 1;
        if ((places[k].y < 0) != (places[after].y < 0)) {
            const auto [low, high] = places[k].y < 0 ? std::pair{k, after} : std::pair{after, k};
            const double share = places[low].y / (places[low].y - places[high].y);
            ends[count++] = {places[low].x + (places[high].x - places[low].x) * share,
                             corners[low].z + (double{corners[high].z} - corners[low].z) * share};
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    const auto [from, to] = std::minmax(ends[0], ends[1]);
    return Cut{from.first, to.first, from.second, to.second, face};
}

/// By the plane that runs along an axis, through a line of the grid. Faces that share an edge share an end exactly.
std::optional<Cut> cut_face(const GroundMesh& mesh, FaceId face, Axis along, double line);

/// Which faces of the level lie on each column of a window, and which end between two columns.
class Columns {
public:
    Columns(const Scenery& scenery, const Window& window, std::span<const FaceId> faces);

    [[nodiscard]] std::span<const Hit> hits(Column column) const {
        return std::span{hits_}.subspan(starts_[column], starts_[column + 1] - starts_[column]);
    }
    /// True when no face ends on the way from a column to the next.
    [[nodiscard]] bool is_quiet(Column column, Axis axis) const { return !is_busy_[axis][column]; }
    /// True when only seamless faces do.
    [[nodiscard]] bool is_seamless(Column column, Axis axis) const { return !has_seam_[axis][column]; }
    /// Replaces `cuts` by all that lies on the way from a column to a later one.
    void cut_through(Column first, Column last, Axis axis, std::vector<Cut>& cuts) const;

    /// The faces that fit between the lines, each with the column at the lower corner of its cell.
    [[nodiscard]] std::span<const std::pair<Column, FaceId>> unseen() const { return unseen_; }

private:
    /// False if no line cuts the face.
    bool scan(FaceId face, Axis axis, std::vector<std::pair<Column, Hit>>& found);

    const Scenery& scenery_;
    const Window& window_;
    std::vector<Hit> hits_;
    std::vector<std::uint32_t> starts_;
    std::array<std::vector<bool>, 2> is_busy_;
    std::array<std::vector<bool>, 2> has_seam_;
    /// Sorted.
    std::array<std::vector<std::pair<Column, FaceId>>, 2> ends_;
    std::vector<std::pair<Column, FaceId>> unseen_;
};

} // namespace navcheck::generate
