#pragma once

#include <navcheck/ground_mesh.hpp>

#include "convex.hpp"
#include "work.hpp"

namespace navcheck::compare {

using PlateId = Id<struct PlateTag>;

/// The triangles of a mesh that take part in a comparison. Plate n is face n, and later ones are parts of faces.
class Plates {
public:
    enum class Taking : std::uint8_t {
        ground, ///< those with area from above, turned to run clockwise
        solid,  ///< all, as they are
    };

    Plates(const GroundMesh& mesh, Taking taking);

    [[nodiscard]] std::size_t size() const { return states_.size(); }
    [[nodiscard]] IdRange<PlateId> ids() const { return IdRange<PlateId>{size()}; }
    /// Some numbers stand for nothing.
    [[nodiscard]] bool has(PlateId plate) const { return states_[plate.index()] != State::absent; }
    [[nodiscard]] std::vector<PlateId> all() const;
    [[nodiscard]] FaceId face(PlateId plate) const {
        return plate.index() < mesh_.face_count() ? FaceId{plate.index()}
                                                  : parts_[plate.index() - mesh_.face_count()].face;
    }
    [[nodiscard]] Facet corners(PlateId plate) const;

    void remove(PlateId plate) { states_[plate.index()] = State::absent; }
    /// Adds a convex part of a face, as one plate or several.
    void add(FaceId face, Corners corners);

private:
    enum class State : std::uint8_t { absent, as_listed, reversed };
    struct Part {
        Facet corners;
        FaceId face;
    };

    const GroundMesh& mesh_;
    std::vector<State> states_;
    std::vector<Part> parts_;
};

/// For each plate of one mesh, the plate of the other that has the very same corners, if any.
std::array<std::vector<PlateId>, 2> pair_equal_plates(const Plates& one, const Plates& other);

/// For each of some plates, the plates of another mesh that may lie over or under it.
class Overlay {
public:
    /// How far from a plate the others may be.
    struct Range {
        double below = 0;
        double above = 0;
        double sideways = 0;
    };

    Overlay(const Plates& own, std::span<const PlateId> chosen, const Plates& others, const Range& range, Work& work);

    /// By the position in `chosen`.
    [[nodiscard]] std::span<const PlateId> near(std::size_t index) const {
        return std::span{near_}.subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<PlateId> near_;
};

/// Searches a tree for what may lie within `margin` of a segment or a clockwise polygon from above, and in `extent`.
template <class Visit>
void search_near(const BoxTree& tree, Corners corners, const Box& extent, double margin, Work& work, Visit visit) {
    const auto reaches = [&](const BoxTree::Node& node, std::uint32_t /*index*/) {
        if (!node.box.touches(extent)) {
            return false;
        }
        // Without this, a long diagonal would meet all that is in its box.
        for (std::size_t k = 0; k < corners.size(); ++k) {
            if (!reaches_right_of(node.box, corners[k], corners[k + 1 == corners.size() ? 0 : k + 1], margin)) {
                return false;
            }
        }
        work.spend();
        return true;
    };
    tree.search(reaches, [&](std::uint32_t item) {
        visit(item);
        return false;
    });
}

} // namespace navcheck::compare
