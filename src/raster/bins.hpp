#pragma once

#include <vector>

#include <tessera/base/buffer.hpp>

#include "raster/packet.hpp"

namespace tessera::inline TESSERA_ISA {

/// The tiles that cover a region. They are aligned to the image, not to the region.
struct TileGrid {
    int size_bits = 6;
    Rect tiles;

    TileGrid() = default;
    TileGrid(int tile_size, const Rect& region)
        : size_bits(std::countr_zero(static_cast<unsigned>(tile_size))), tiles(tiles_over(region)) {}

    [[nodiscard]] Rect tiles_over(const Rect& pixels) const {
        return pixels.empty() ? Rect{} : Rect{pixels.min >> size_bits, ((pixels.max - 1) >> size_bits) + 1};
    }
    [[nodiscard]] Rect pixels_of(const Rect& some) const { return {some.min << size_bits, some.max << size_bits}; }
    [[nodiscard]] int count() const { return tiles.size().x * tiles.size().y; }
    [[nodiscard]] int index(ivec2 tile) const { return (tile.y - tiles.min.y) * tiles.size().x + tile.x - tiles.min.x; }
};

struct BinEntry {
    const Packet* packet;
    std::uint32_t draw;
    std::uint32_t chunk;  ///< Puts the entries of several threads back into the order of submission.
};

/// The packets that one thread has made, and for each tile a list of those that may touch it.
class Bins {
public:
    /// Empties the bins and keeps their memory.
    void reset(const TileGrid& grid);

    /// Room for a packet, which stays where it is until `reset`.
    [[nodiscard]] Packet& new_packet();

    void add(const BinEntry& entry, const PixelBounds& bounds);

    [[nodiscard]] const std::vector<BinEntry>& of_tile(int index) const { return lists_[index]; }
    [[nodiscard]] std::size_t bytes() const { return packet_count_ * sizeof(Packet) + entry_count_ * sizeof(BinEntry); }

private:
    static constexpr std::size_t slab_packets = (std::size_t{2} << 20U) / sizeof(Packet) * 2;

    void add_to(const BinEntry& entry, ivec2 first, ivec2 last);

    TileGrid grid_;
    std::vector<Buffer<Packet>> slabs_;
    std::vector<std::vector<BinEntry>> lists_;
    std::size_t packet_count_ = 0;
    std::size_t entry_count_ = 0;
};

}  // namespace tessera::inline TESSERA_ISA
