#include "query/link_table.hpp"

namespace navcheck {

LinkTable::LinkTable(const FloorPlan& plan, const Rooms& rooms, std::vector<PlacedLink> links)
    : links_(std::move(links)), has_take_off_(links_.empty() ? 0 : plan.face_count()) {
    for (const auto& [from, to, number] : links_) {
        take_offs_.push_back({from.spot.face, static_cast<std::uint32_t>(take_offs_.size())});
        has_take_off_[from.spot.face.index()] = true;
        const RoomId landing = rooms.room_of(to.spot.face);
        rooms.for_each_open_to(plan, rooms.room_of(from.spot.face), [&](RoomId room) {
            rooms.for_each_open_to(plan, landing, [&](RoomId beyond) { hops_.push_back({room, beyond, {}}); });
            for (; rooms.branch(room).parent; room = rooms.branch(room).parent) {
                hops_.push_back({rooms.branch(room).parent, room, rooms.branch(room).door});
            }
        });
    }
    std::ranges::stable_sort(take_offs_, {}, &TakeOff::face);
    std::ranges::sort(hops_);
    hops_.erase(std::unique(hops_.begin(), hops_.end()), hops_.end());
}

} // namespace navcheck
