#pragma once

#include "navmesh/origins.hpp"

#include <navcheck/document.hpp>

namespace navcheck {

/// The point on the map that stands for a subject, from those of its corners that exist.
std::optional<Point> position_of(const GroundMesh& mesh, const Subject& subject);

/// The part by which a remark is placed: its subject or, for the whole file, the first related part.
Subject anchor_of(const Remark& remark);

/// Gives a remark the position and offset of its anchor, unless it has them.
void anchor(const Document& document, Remark& remark);

/// Gives each finding that is about a point of the ground, and not about a polygon, the face that is nearest to it.
void seat_findings(const GroundMesh& mesh, std::span<Finding> findings);

/// Works out lines and excerpts for anchored remarks.
template <class Remarks>
void locate_all(const Document& document, Remarks& remarks) {
    std::vector<Remark*> pointers;
    pointers.reserve(remarks.size());
    for (Remark& remark : remarks) {
        pointers.push_back(&remark);
    }
    locate(document, pointers);
}

} // namespace navcheck
