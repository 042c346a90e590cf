#pragma once

#include "generate/window.hpp"

#include <numeric>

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
std::optional<Cut> cut_face(const Scenery& scenery, FaceId face, Axis along, double line);

/// A list for each column, all in one array.
template <class Item>
class ByColumn {
public:
    ByColumn() = default;
    ByColumn(std::uint32_t columns, const std::vector<std::pair<Column, Item>>& entries)
        : items_(entries.size()), starts_(columns + 2) {
        // A counting sort, which leaves each entry of `starts_` at the start of its column.
        std::ranges::for_each(entries, [&](const auto& entry) { ++starts_[entry.first + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        std::ranges::for_each(entries, [&](const auto& entry) { items_[starts_[entry.first + 1]++] = entry.second; });
    }

    [[nodiscard]] std::span<const Item> operator[](Column column) const {
        return std::span{items_}.subspan(starts_[column], starts_[column + 1] - starts_[column]);
    }

private:
    std::vector<Item> items_;
    std::vector<std::uint32_t> starts_;
};

/// Which faces of the level lie on each column of a window, and which end between two columns.
class Columns {
public:
    Columns(const Scenery& scenery, const Window& window, std::span<const FaceId> faces);

    [[nodiscard]] std::span<const Hit> hits(Column column) const { return hits_[column]; }
    /// The faces that end on the way from a column to the next.
    [[nodiscard]] std::span<const FaceId> ending(Column column, Axis axis) const { return ends_[axis][column]; }
    /// True when all of those are seamless.
    [[nodiscard]] bool is_seamless(Column column, Axis axis) const { return !has_seam_[axis][column]; }
    /// Replaces `cuts` by all that lies on the way from a column to a later one.
    void cut_through(Column first, Column last, Axis axis, std::vector<Cut>& cuts) const;

    /// The faces that fit between the lines, each with the column at the lower corner of its cell.
    [[nodiscard]] std::span<const std::pair<Column, FaceId>> unseen() const { return unseen_; }

private:
    struct Found {
        std::vector<std::pair<Column, Hit>> hits;
        std::array<std::vector<std::pair<Column, FaceId>>, 2> ends;
    };

    /// False if no line cuts the face.
    bool scan(FaceId face, Axis axis, Found& found);

    const Scenery& scenery_;
    const Window& window_;
    ByColumn<Hit> hits_;
    std::array<ByColumn<FaceId>, 2> ends_;
    std::array<std::vector<bool>, 2> has_seam_;
    std::vector<std::pair<Column, FaceId>> unseen_;
};

} // namespace navcheck::generate
