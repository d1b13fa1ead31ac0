#include "raster/bins.hpp"

namespace tessera::inline TESSERA_ISA {

void Bins::reset(const TileGrid& grid) {
    if (entry_count_ != 0) {
        for (int i = 0; i < grid_.count(); ++i) lists_[i].clear();
    }
    grid_ = grid;
    if (std::ssize(lists_) < grid.count()) lists_.resize(grid.count());
    packet_count_ = 0;
    entry_count_ = 0;
}

Packet& Bins::new_packet() {
    const std::size_t index = packet_count_++;
    if (index / slab_packets == slabs_.size()) slabs_.emplace_back(slab_packets);
    return slabs_[index / slab_packets][index % slab_packets];
}

void Bins::add_to(const BinEntry& entry, ivec2 first, ivec2 last) {
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            std::vector<BinEntry>& list = lists_[grid_.index({x, y})];
            if (!list.empty() && list.back().packet == entry.packet) continue;
            list.push_back(entry);
            ++entry_count_;
        }
    }
}

void Bins::add(const BinEntry& entry, const PixelBounds& bounds) {
    const Int16 left = bounds.left >> grid_.size_bits;
    const Int16 top = bounds.top >> grid_.size_bits;
    const Int16 right = bounds.right >> grid_.size_bits;
    const Int16 bottom = bounds.bottom >> grid_.size_bits;
    alignas(64) std::int32_t sides[4][16];
    left.store(sides[0]);
    top.store(sides[1]);
    right.store(sides[2]);
    bottom.store(sides[3]);

    // Each triangle that is binned speaks for all those that lie within the same tiles, so most packets take one turn.
    for (std::uint32_t waiting = bounds.any.bits(); waiting != 0;) {
        const int lane = std::countr_zero(waiting);
        const ivec2 first(sides[0][lane], sides[1][lane]);
        const ivec2 last(sides[2][lane], sides[3][lane]);
        add_to(entry, first, last);
        waiting &= (left < first.x || top < first.y || right > last.x || bottom > last.y).bits();
    }
}

}  // namespace tessera::inline TESSERA_ISA
