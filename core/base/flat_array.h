#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace sward {

/// Requests huge pages for a block about to be filled, if it is large. Faulting in small ones can take as long as
/// filling them.
/// Like core/base/parallel.h, it is implemented in both core/system and core/serial.
void preferHugePages(void* block, std::size_t bytes);

/// Leaves new elements uninitialised.
template <class T>
struct UninitialisedAllocator : std::allocator<T> {
    T* allocate(std::size_t count) {
        T* const elements = std::allocator<T>::allocate(count);
        preferHugePages(elements, count * sizeof(T));
        return elements;
    }

    /// It skips default member initialisers too.
    template <class U>
    void construct(U* /*element*/) {
        static_assert(std::is_trivially_copyable_v<U>);
    }

    template <class U, class First, class... Rest>
    void construct(U* element, First&& first, Rest&&... rest) {
        std::construct_at(element, std::forward<First>(first), std::forward<Rest>(rest)...);
    }
};

/// A vector without zero-initialisation, for arrays filled in parallel, where zeroing would take as long as filling.
template <class T>
using FlatArray = std::vector<T, UninitialisedAllocator<T>>;

} // namespace sward
