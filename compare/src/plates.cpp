#include "plates.hpp"

#include "base/prefetch.hpp"
#include "navmesh/topology.hpp"

#include <bit>
#include <numeric>

namespace navcheck::compare {
namespace {

/// It starts at the corner that comes first in an order that owes nothing to the numbering.
Facet in_one_order(Facet facet) {
    const auto place = [](const Point& at) { return std::pair{at.x, at.y}; };
    std::ranges::rotate(facet, std::ranges::min_element(facet, {}, place));
    return facet;
}

std::uint64_t hash_of(const Facet& facet) {
    std::uint64_t sum = 0;
    for (const Point& corner : facet) {
        sum += hash_from_above(corner) ^ scrambled(std::bit_cast<std::uint64_t>(corner.z + 0.0));
    }
    return scrambled(sum);
}

Facet clockwise(Facet facet) {
    if (cross_product(facet[1] - facet[0], facet[2] - facet[0]).z > 0) {
        std::swap(facet[0], facet[1]);
    }
    return facet;
}

/// Open addressing, since a million nodes of a standard map would take longer than all the rest.
class PlateTable {
public:
    PlateTable(const Plates& plates, std::span<const PlateId> members)
        : plates_(plates), slots_(std::bit_ceil(2 * members.size() + 2)) {
        for_each_hashed(plates, members, [&](PlateId plate, std::uint64_t hash) {
            // Of plates that repeat each other, one is enough.
            slot_for(plates, plate, hash) = {static_cast<std::uint32_t>(hash >> 32U), plate};
        });
    }

    template <class Found>
    void look_up(const Plates& others, std::span<const PlateId> sought, Found found) {
        for_each_hashed(others, sought, [&](PlateId plate, std::uint64_t hash) {
            if (const PlateId equal = slot_for(others, plate, hash).plate) {
                found(plate, equal);
            }
        });
    }

private:
    struct Slot {
        std::uint32_t check = 0;
        PlateId plate;
    };

    template <class Visit>
    void for_each_hashed(const Plates& plates, std::span<const PlateId> chosen, Visit visit) {

        std::vector<std::uint64_t> hashes(chosen.size());
        std::ranges::transform(chosen, hashes.begin(), [&](PlateId plate) { return hash_of(plates.corners(plate)); });
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            prefetch(&slots_[hashes[std::min(index + prefetch_distance, chosen.size() - 1)] & (slots_.size() - 1)]);
            visit(chosen[index], hashes[index]);
        }
    }

    Slot& slot_for(const Plates& owner, PlateId plate, std::uint64_t hash) {
        for (std::uint64_t place = hash;; ++place) {
            Slot& slot = slots_[place & (slots_.size() - 1)];
            if (!slot.plate || (slot.check == hash >> 32U &&
                                in_one_order(plates_.corners(slot.plate)) == in_one_order(owner.corners(plate)))) {
                return slot;
            }
        }
    }

    const Plates& plates_;
    std::vector<Slot> slots_;
};

} // namespace

Plates::Plates(const GroundMesh& mesh, Taking taking) : mesh_(mesh), states_(mesh.face_count(), State::absent) {
    const auto is_tame = [](const Vertex& at) { return in_range(at, largest_max_coord) && std::isfinite(at.z); };
    for (const FaceId face : mesh.face_ids()) {
        if (has_missing_vertex(mesh, face)) {
            continue;
        }
        if (const Triangle corners = mesh.triangle(face); std::ranges::all_of(corners, is_tame)) {
            if (taking == Taking::solid || cross(corners) < 0) {
                states_[face.index()] = State::as_listed;
            } else if (cross(corners) > 0) {
                states_[face.index()] = State::reversed;
            }
        }
    }
}

std::vector<PlateId> Plates::all() const {
    std::vector<PlateId> present;
    std::ranges::copy_if(ids(), std::back_inserter(present), [&](PlateId plate) { return has(plate); });
    return present;
}

Facet Plates::corners(PlateId plate) const {
    if (plate.index() >= mesh_.face_count()) {
        return parts_[plate.index() - mesh_.face_count()].corners;
    }
    const auto [a, b, c] = mesh_.triangle(FaceId{plate.index()});
    return states_[plate.index()] == State::reversed ? Facet{to_point(b), to_point(a), to_point(c)}
                                                     : Facet{to_point(a), to_point(b), to_point(c)};
}

void Plates::add(FaceId face, Corners corners) {
    for (std::size_t k = 2; k < corners.size(); ++k) {
        if (const Facet facet{corners[0], corners[k - 1], corners[k]}; polygon_area(facet) > on_plane * on_plane) {
            parts_.push_back({facet, face});
            states_.push_back(State::as_listed);
        }
    }
}

std::array<std::vector<PlateId>, 2> pair_equal_plates(const Plates& one, const Plates& other) {
    std::array equals{std::vector<PlateId>(one.size()), std::vector<PlateId>(other.size())};
    const auto pair = [&](PlateId mine, PlateId theirs) {
        equals[0][mine.index()] = theirs;
        equals[1][theirs.index()] = mine;
    };
    const auto unpaired = [](const Plates& plates, const std::vector<PlateId>& partners) {
        std::vector<PlateId> left = plates.all();
        std::erase_if(left, [&](PlateId plate) { return static_cast<bool>(partners[plate.index()]); });
        return left;
    };
    for (const PlateId plate : IdRange<PlateId>{std::min(one.size(), other.size())}) {
        if (one.has(plate) && other.has(plate) && one.corners(plate) == other.corners(plate)) {
            pair(plate, plate);
        }
    }
    PlateTable{other, unpaired(other, equals[1])}.look_up(one, unpaired(one, equals[0]), pair);
    return equals;
}

Overlay::Overlay(const Plates& own, std::span<const PlateId> chosen, const Plates& others, const Range& range,
                 Work& work)
    : starts_(chosen.size() + 2) {
    if (chosen.empty()) {
        return;
    }
    std::vector<Box> boxes;
    boxes.reserve(chosen.size());
    std::ranges::transform(chosen, std::back_inserter(boxes),
                           [&](PlateId plate) { return box_round(own.corners(plate)); });
    const BoxTree tree{boxes};
    std::vector<std::pair<std::uint32_t, PlateId>> pairs;
    for (const PlateId other : others.ids()) {
        if (!others.has(other)) {
            continue;
        }
        const Facet facet = clockwise(others.corners(other));
        // Faces that only touch are left out, unless the range reaches further.
        const double margin = range.sideways - on_plane;
        Box extent = box_round(facet).grown({margin, margin, 1 + 1e-6 * std::abs(facet[0].z)});
        extent.min.z -= range.above;
        extent.max.z += range.below;
        search_near(tree, facet, extent, margin, work, [&](std::uint32_t index) {
            if (boxes[index].touches(extent)) {
                work.spend();
                pairs.emplace_back(index, other);
                ++starts_[index + 2];
            }
        });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    near_.resize(pairs.size());
    for (const auto& [index, other] : pairs) {
        near_[starts_[index + 1]++] = other;
    }
}

} // namespace navcheck::compare
