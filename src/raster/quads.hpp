#pragma once

#include <bit>

#include <tessera/shader/batches.hpp>

#include "raster/block.hpp"

namespace tessera::inline TESSERA_ISA {

/// The 2×2 quads of a block that hold any of some pixels, in the order in which `PointBatch` lists them.
class BlockQuads {
public:
    /// The pixel of a block, as `4y + x`, that each lane holds when all four quads are listed. It is its own inverse.
    alignas(64) static constexpr std::int32_t pixel_of_lane[16] = {0, 1, 4,  5,  2,  3,  6,  7,
                                                                   8, 9, 12, 13, 10, 11, 14, 15};

    TESSERA_INLINE explicit BlockQuads(std::uint32_t pixels) {
        const std::uint32_t columns = pixels | pixels >> 4U;
        const std::uint32_t corners = columns | columns >> 1U;  // A quad's top left bit now stands for all four.
        lanes_ = (corners & 0x0101U) * 0x0FU | (corners & 0x0404U) * 0x3CU;
    }

    /// Those of `pixel_of_lane` that are listed.
    [[nodiscard]] TESSERA_INLINE std::uint32_t lanes() const { return lanes_; }

    /// From the order of the lanes to that of the block's pixels.
    [[nodiscard]] TESSERA_INLINE static Float16 by_pixel(Float16 by_lane) {
        alignas(64) std::int32_t words[16];
        bits_of(by_lane).store(words);
        return float_from_bits(look_up(words, Int16::load(pixel_of_lane)));
    }

private:
    std::uint32_t lanes_;
};

/// The points of a batch that belong to some pixels of a block. In quads, those include helper lanes.
class BlockPoints {
public:
    TESSERA_INLINE BlockPoints(std::uint32_t pixels, bool in_quads)
        : lanes_(in_quads ? BlockQuads(pixels).lanes() : pixels),
          in_quads_(in_quads),
          window_(Window<16>::dealing(lanes_)) {}

    [[nodiscard]] TESSERA_INLINE int count() const { return std::popcount(lanes_); }

    /// Takes the results of the points, and gives them in the order of the block's pixels.
    [[nodiscard]] TESSERA_INLINE Float16 read(const float* results) const {
        return in_quads_ ? BlockQuads::by_pixel(window_.read(results)) : window_.read(results);
    }

    /// The colours of a block whose 16 points are all listed. `red` is its place in `PointBatch::color`.
    [[nodiscard]] TESSERA_INLINE static BlockColor read_whole(const float* red, bool in_quads) {
        const auto row = [&](int channel) __attribute__((always_inline)) {
            return Float16::load(red + channel * PointBatch::stride);
        };
        if (!in_quads) return {row(0), row(1), row(2), row(3)};
        return {BlockQuads::by_pixel(row(0)), BlockQuads::by_pixel(row(1)), BlockQuads::by_pixel(row(2)),
                BlockQuads::by_pixel(row(3))};
    }

private:
    std::uint32_t lanes_;
    bool in_quads_;
    Window<16> window_;
};

}  // namespace tessera::inline TESSERA_ISA
