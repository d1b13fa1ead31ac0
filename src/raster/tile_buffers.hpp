#pragma once

#include <algorithm>

#include "raster/block.hpp"

namespace tessera::inline TESSERA_ISA {

/// All the samples of one tile, block by block.
template <int Samples>
struct alignas(64) TileBuffers {
    /// Of each pixel's first sample. It stands for the others too, until a block is split.
    BlockColor::Rows color[tile_blocks];

    /// Likewise, the share of the sample that is still the background.
    float bare[tile_blocks][16];

    float depth[tile_blocks][Samples][16];

    /// The other samples of a block in which they differ within a pixel.
    struct Split {
        BlockColor::Rows color[std::max(Samples - 1, 1)];
        float bare[std::max(Samples - 1, 1)][16];
    };

    /// They are handed out in order, so that a tile with few edges touches little memory.
    alignas(64) Split* split[tile_blocks];
    int split_count;
    alignas(64) Split splits[Samples > 1 ? tile_blocks : 1];

    /// The frame's stencil, and the one that draws have to themselves. A value is `256 · owner + stencil`, and reads
    /// as 0 for any other owner, so a change of owner clears nothing.
    std::int32_t stencil[2][tile_blocks][Samples][16];

    float peel_depth[tile_blocks][Samples][16];

    BlockColor::Rows data[Samples == 1 ? tile_blocks : 1];  ///< For `Pass::data`.

    [[nodiscard]] TESSERA_INLINE bool is_split(unsigned block) const { return Samples > 1 && split[block] != nullptr; }

    /// Gives every sample of the block a copy of the first.
    TESSERA_INLINE void split_block(unsigned block, bool with_bare) {
        Split& others = *(split[block] = &splits[split_count++]);
        const BlockColor first = BlockColor::load(color[block]);
        for (int other = 0; other < Samples - 1; ++other) {
            first.store(others.color[other]);
            if (with_bare) Float16::load(bare[block]).store(others.bare[other]);
        }
    }
};

}  // namespace tessera::inline TESSERA_ISA
