#pragma once

#include <cstdint>
#include <vector>

#include <tessera/base/buffer.hpp>

namespace tessera {

/// With the room that `Mesh` wants after them, which saves it a copy.
template <class Value>
void reserve_vertices(std::vector<Value>& values, std::size_t count) {
    reserve_large(values, count + 2);
}

/// How vertices were split. The old ones keep their numbers, and each new one is a copy of the old one listed here.
using VertexCopies = std::vector<std::uint32_t>;

/// Makes values that are kept per vertex outside a mesh, such as skin weights, follow a split. Empty stays empty.
template <class Value>
void append_copies(std::vector<Value>& values, const VertexCopies& copies) {
    if (values.empty() || copies.empty()) return;
    reserve_vertices(values, values.size() + copies.size());
    for (const std::uint32_t source : copies) values.push_back(values[source]);
}

}  // namespace tessera
