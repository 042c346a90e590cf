#include "repair_log.hpp"

#include "navmesh/places.hpp"

namespace navcheck {

Change RepairLog::entry(const char* action, const Subject& subject, Message message) const {
    Change change{{.message = std::move(message), .subject = subject}, action};
    anchor(input_, change);
    return change;
}

} // namespace navcheck
