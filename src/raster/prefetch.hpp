#pragma once

#include <span>

#include <tessera/raster/pass.hpp>

#include "raster/block.hpp"

// A shader that waits for one cache line after another is several times slower than one whose lines were all asked for
// at once.

namespace tessera::inline TESSERA_ISA {

/// Prefetching it would only take time.
TESSERA_INLINE bool stays_in_cache(const Mesh& mesh) { return mesh.triangle_count() < 20000; }

/// The positions that the front end will place.
TESSERA_INLINE void prefetch_positions(const MeshData& mesh, const Cluster& cluster) {
    for (int i = 0; i < cluster.vertex_count; i += 2) prefetch(mesh.positions.data() + cluster.vertices[i]);
}

/// The attributes that most vertex shaders read. Neighbouring vertices mostly share their lines.
TESSERA_INLINE void prefetch_vertex(const MeshData& mesh, std::uint32_t vertex) {
    prefetch(mesh.positions.data() + vertex);
    if (!mesh.normals.empty()) prefetch(mesh.normals.data() + vertex);
    if (!mesh.uvs.empty()) prefetch(mesh.uvs.data() + vertex);
}

/// A reflection or a grab is mostly read close to the pixels that are being drawn.
template <class AnyStamp>
void prefetch_under(const Picture& picture, std::span<AnyStamp> stamps, ivec2 corner) {
    constexpr int margin = 3;
    if (stamps.empty()) return;
    Rect blocks;
    for (const AnyStamp& stamp : stamps)
        blocks = blocks.joined({block_corner(stamp.block), block_corner(stamp.block) + 4});
    const Rect part = Rect{corner + blocks.min, corner + blocks.max}.grown(margin).clipped(picture.region);
    const auto prefetch_rows = [&]<class Value>(const Value* values) {
        if (values == nullptr || part.empty()) return;
        const ivec2 first = part.min - picture.region.min;
        for (int y = 0; y < part.size().y; ++y) {
            const Value* row = values + std::ptrdiff_t{first.y + y} * picture.region.size().x + first.x;
            for (int x = 0; x < part.size().x; x += 64 / sizeof(Value)) prefetch(row + x);
            prefetch(row + part.size().x - 1);
        }
    };
    prefetch_rows(picture.texels);
    prefetch_rows(picture.depth);
}

}  // namespace tessera::inline TESSERA_ISA
