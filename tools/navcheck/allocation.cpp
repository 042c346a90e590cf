// The command's own allocator. A large mesh is a few large arrays, and touching them page by page would take a
// third of the time of a check. The library leaves this choice to the program that links it.

#include "base/platform.hpp"

#include <cstdlib>
#include <new>

#if !defined(NAVCHECK_SANITIZED)

void* operator new(std::size_t size) {
    void* const block = std::malloc(size == 0 ? 1 : size);
    if (block == nullptr) {
        throw std::bad_alloc{};
    }
    if (size >= std::size_t{4} << 20U) {
        navcheck::prefer_large_pages(block, size);
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

#endif
