#pragma once

#include <bit>

#include <tessera/math/rect.hpp>

#include "raster/block.hpp"
#include "raster/projection.hpp"

namespace tessera::inline TESSERA_ISA {

/// Up to 16 consecutive triangles of one draw that have survived the front end. Unused lanes are all zero.
struct alignas(64) Packet {
    std::int32_t x[3][16];
    std::int32_t y[3][16];
    float depth[3][16];
    std::int32_t triangle[16];  ///< As in `Stamp`.
};

/// The first and last pixels, both included, whose samples a triangle may cover.
struct PixelBounds {
    Int16 left, top, right, bottom;
    Bool16 any;
};

/// The snapped corners of 16 triangles.
struct Corners {
    Int16 x0, y0, x1, y1, x2, y2;

    TESSERA_INLINE static Corners of(const Packet& packet) {
        return {Int16::load(packet.x[0]), Int16::load(packet.y[0]), Int16::load(packet.x[1]),
                Int16::load(packet.y[1]), Int16::load(packet.x[2]), Int16::load(packet.y[2])};
    }

    /// Twice the area, positive if the triangle winds clockwise on screen.
    [[nodiscard]] TESSERA_INLINE Float16 area() const {
        return difference_of_products(to_float(x1 - x0), to_float(y2 - y0), to_float(x2 - x0), to_float(y1 - y0));
    }

    /// The samples of each pattern lie on an even grid, so a box that holds no line of that grid holds no sample.
    [[nodiscard]] TESSERA_INLINE PixelBounds bounds(int samples, const Rect& within, int margin = 0) const {
        const int sample_bits = std::countr_zero(static_cast<unsigned>(samples));
        const int grid_bits = subpixel_bits - sample_bits;
        const int half_step = 1 << (grid_bits - 1);
        const Int16 left = max((min(min(x0, x1), x2) + (half_step - 1 - margin)) >> grid_bits, within.min.x * samples);
        const Int16 top = max((min(min(y0, y1), y2) + (half_step - 1 - margin)) >> grid_bits, within.min.y * samples);
        const Int16 right = min((max(max(x0, x1), x2) - (half_step - margin)) >> grid_bits, within.max.x * samples - 1);
        const Int16 bottom =
            min((max(max(y0, y1), y2) - (half_step - margin)) >> grid_bits, within.max.y * samples - 1);
        return {left >> sample_bits, top >> sample_bits, right >> sample_bits, bottom >> sample_bits,
                left <= right && top <= bottom};
    }
};

}  // namespace tessera::inline TESSERA_ISA
