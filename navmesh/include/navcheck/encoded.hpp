#pragma once

#include <navcheck/message.hpp>

#include <string>
#include <vector>

namespace navcheck {

/// A mesh as the bytes of a file.
struct Encoded {
    std::string bytes;
    /// What was left behind, each as a sentence.
    std::vector<Message> notes{};
};

} // namespace navcheck
