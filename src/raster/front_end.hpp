#pragma once

#include <tessera/raster/pass.hpp>

#include "raster/bins.hpp"

namespace tessera::inline TESSERA_ISA {

/// One thread's share of the work before the tiles: positions, culling, clipping, and packets into bins.
class FrontEnd {
public:
    /// Empties the bins. Triangles that cannot touch `region` will be dropped.
    void begin(const Pass& pass, const TileGrid& grid, const Rect& region);

    /// Takes the clusters `[first, end)` of one draw. Calls must come in order of `chunk`.
    void add(std::uint32_t chunk, std::uint32_t draw, std::size_t first, std::size_t end);

    [[nodiscard]] const Bins& bins() const { return bins_; }

private:
    /// Which vertices of a cluster are not plainly visible.
    enum class Extent : std::uint8_t { AllInside, Mixed, AllOutside };

    /// Survivors that wait to fill a packet: the rows of `Packet`, longer.
    struct alignas(64) Queue {
        static constexpr int rows = sizeof(Packet) / (16 * sizeof(std::int32_t));
        static constexpr int nearly_full = 256;

        std::int32_t values[rows][nearly_full + 48];
        int count = 0;
    };

    struct Triangles;

    [[nodiscard]] Extent project(int count);
    void set_up(const Cluster& cluster, int first_triangle, Extent extent);
    [[nodiscard]] std::uint32_t survivors(const Corners& corners, const Float16& area) const;
    void enqueue(const Triangles& triangles, std::uint32_t lanes);
    void enqueue_clipped(const Cluster& cluster, int index, int triangle);
    void send_packets(bool including_partial);

    const Pass* pass_ = nullptr;
    Viewport viewport_{ivec2(1)};
    Rect region_;
    const DrawCall* draw_ = nullptr;
    BinEntry entry_{};
    Bins bins_;
    PlacedVertices placed_;
    alignas(64) std::int32_t
        projected_[PlacedVertices::capacity][4];  ///< x, y, depth and the planes that it is beyond.
    Queue queue_;
};

}  // namespace tessera::inline TESSERA_ISA
