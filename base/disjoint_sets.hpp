#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace navcheck {

/// Union-find in one array, a third the size of Boost's. A set is named by its lowest member, so results
/// do not depend on the order of the unions.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), std::uint32_t{0});
    }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    /// False when the two were in one set already.
    bool unite(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        if (a > b) {
            std::swap(a, b);
        }
        parents_[b] = a;
        return a != b;
    }

    [[nodiscard]] bool is_root(std::uint32_t member) const { return parents_[member] == member; }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace navcheck
