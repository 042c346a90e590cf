#pragma once

#include "base/say.hpp"
#include "base/text.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck {

/// `the link "Jump" from (x, y, z) to (x, y, z)`.
inline Message link_text(const Link& link) {
    return say("the link {}from {} to {}", link.name.empty() ? "" : in_quotes(link.name) + " ", link.from.at,
               link.to.at);
}

} // namespace navcheck
