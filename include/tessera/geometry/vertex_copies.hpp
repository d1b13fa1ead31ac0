#pragma once

#include <cstdint>
#include <vector>

namespace tessera {

/// How vertices were split. The old ones keep their numbers, and each new one is a copy of the old one listed here.
using VertexCopies = std::vector<std::uint32_t>;

/// Makes values that are kept per vertex outside a mesh, such as skin weights, follow a split. Empty stays empty.
template <class Value>
void append_copies(std::vector<Value>& values, const VertexCopies& copies) {
    if (values.empty() || copies.empty()) return;
    constexpr std::size_t room_for_wide_reads = 2;
    values.reserve(values.size() + copies.size() + room_for_wide_reads);
    for (const std::uint32_t source : copies) values.push_back(values[source]);
}

}  // namespace tessera
