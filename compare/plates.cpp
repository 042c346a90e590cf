#include "compare/plates.hpp"
#include "base/prefetch.hpp"
#include "navmesh/topology.hpp"

#include <bit>
#include <utility>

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

/// Open addressing, since a million nodes of a standard map would take longer than all the rest.
class PlateTable {
public:
    PlateTable(const Plates& plates, std::span<const PlateId> members)
        : slots_(std::bit_ceil(3 * members.size() / 2 + 2)) {
        // Of plates that repeat each other, one is enough.
        for_each_slot(plates, members, [](PlateId plate, std::uint32_t check, Slot& slot) { slot = {check, plate}; });
    }

    /// Sets each plate's entry to a member that is nearly surely equal to it, if there is one.
    void look_up(const Plates& others, std::span<const PlateId> sought, std::span<PlateId> found) {
        for_each_slot(others, sought, [&](PlateId plate, std::uint32_t /*check*/, const Slot& slot) {
            found[plate.index()] = slot.plate;
        });
    }

private:
    struct Slot {
        std::uint32_t check = 0;
        PlateId plate;
    };

    template <class Visit>
    void for_each_slot(const Plates& plates, std::span<const PlateId> chosen, Visit visit) {
        std::vector<std::uint64_t> hashes(chosen.size());
        std::ranges::transform(chosen, hashes.begin(), [&](PlateId plate) { return hash_of(plates.corners(plate)); });
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            prefetch(&slots_[hashes[std::min(index + prefetch_distance, chosen.size() - 1)] & mask]);
            const auto check = static_cast<std::uint32_t>(hashes[index] >> 32U);
            std::size_t place = hashes[index] & mask;
            while (slots_[place].plate && slots_[place].check != check) {
                place = (place + 1) & mask;
            }
            visit(chosen[index], check, slots_[place]);
        }
    }

    std::vector<Slot> slots_;
};

} // namespace

Plates::Plates(const GroundMesh& mesh, Taking taking) : mesh_(mesh), states_(mesh.face_count(), State::absent) {
    const auto is_tame = [](const Vertex& at) { return in_range(at, largest_max_coord) && std::isfinite(at.z); };
    for (const FaceId face : mesh.face_ids()) {
        if (taking == Taking::none || has_missing_vertex(mesh, face)) {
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
    present.reserve(size());
    std::ranges::copy_if(ids(), std::back_inserter(present), [&](PlateId plate) { return has(plate); });
    return present;
}

void Plates::announce(PlateId later, PlateId sooner) const {
    if (later.index() < mesh_.face_count()) {
        prefetch(&mesh_.corners()[std::size_t{3} * later.index()]);
        prefetch(&states_[later.index()]);
    }
    if (sooner.index() < mesh_.face_count()) {
        std::ranges::for_each(half_edges(FaceId{sooner.index()}),
                              [&](HalfEdgeId edge) { prefetch(&mesh_.vertex(mesh_.start(edge))); });
    }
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
    const std::vector<PlateId> sought = unpaired(one, equals[0]);
    PlateTable{other, unpaired(other, equals[1])}.look_up(one, sought, equals[0]);
    for (std::size_t index = 0; index < sought.size(); ++index) {
        const auto guess_for = [&](std::size_t ahead) {
            return equals[0][sought[std::min(index + ahead, sought.size() - 1)].index()];
        };
        other.announce(guess_for(prefetch_distance), guess_for(prefetch_distance / 2));
        const PlateId guess = std::exchange(equals[0][sought[index].index()], {});
        if (guess && in_one_order(one.corners(sought[index])) == in_one_order(other.corners(guess))) {
            pair(sought[index], guess);
        }
    }
    return equals;
}

} // namespace navcheck::compare
