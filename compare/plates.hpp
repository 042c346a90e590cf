#pragma once

#include "compare/convex.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck::compare {

using PlateId = Id<struct PlateTag>;

/// The triangles of a mesh that take part in a comparison. Plate n is face n, and later ones are parts of faces.
class Plates {
public:
    enum class Taking : std::uint8_t {
        ground, ///< those with area from above, turned to run clockwise
        solid,  ///< all, as they are
        none,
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
    [[nodiscard]] Facet corners(PlateId plate) const {
        if (plate.index() >= mesh_.face_count()) {
            return parts_[plate.index() - mesh_.face_count()].corners;
        }
        const auto [a, b, c] = mesh_.triangle(FaceId{plate.index()});
        return states_[plate.index()] == State::reversed ? Facet{to_point(b), to_point(a), to_point(c)}
                                                         : Facet{to_point(a), to_point(b), to_point(c)};
    }
    /// Starts to load the face of a plate that is needed later, and the vertices of one that is needed sooner.
    void announce(PlateId later, PlateId sooner) const;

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

} // namespace navcheck::compare
