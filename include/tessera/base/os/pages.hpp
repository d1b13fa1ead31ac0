#pragma once

#include <cstddef>

#include <sys/mman.h>

namespace tessera::os {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Huge pages save most of the page faults of a first touch, and the TLB misses of reading a texture.
/// `first` is the start of a page.
inline void prefer_huge_pages(void* first, std::size_t bytes) { ::madvise(first, bytes, MADV_HUGEPAGE); }

/// Gives the memory of whole pages back to the system. What they held is lost.
inline void release_pages(void* first, std::size_t bytes) { ::madvise(first, bytes, MADV_DONTNEED); }

}  // namespace tessera::os
