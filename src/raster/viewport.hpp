#pragma once

#include <array>
#include <bit>

#include <tessera/math/vector.hpp>
#include <tessera/shader/wide/isa.hpp>

namespace tessera::inline TESSERA_ISA {

/// Vertices snap to 1/256 pixel. Such coordinates count from the image's top-left corner, with y running down.
inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

/// A clip-space w below this counts as behind the eye.
inline constexpr float least_w = 1e-30F;

/// How clip space maps to the pixels of an image.
struct Viewport {
    /// Snapped vertices are within this of the centre, which bounds every integer of the edge functions.
    static constexpr float reach = 1 << 22;

    ivec2 center;
    vec2 scale;

    /// The guard band: triangles are clipped only where |x| or |y| passes this many times w.
    /// It is a power of two, so that the test is exact.
    vec2 guard;

    explicit Viewport(ivec2 size)
        : center(size * (subpixels / 2)), scale(center.x, -center.y), guard(guard_for(center.x), guard_for(center.y)) {}

private:
    static unsigned guard_for(int half_side) { return std::bit_floor(static_cast<unsigned>(reach) / half_side); }
};

/// Vulkan's standard sample positions, in sixteenths of a pixel. Those of `count` samples start at index `count − 1`.
inline constexpr std::array<std::array<int, 2>, 15> sample_table = {{
    {8, 8},  //
    {12, 12},
    {4, 4},  //
    {6, 2},
    {14, 6},
    {2, 10},
    {10, 14},  //
    {9, 5},
    {7, 11},
    {13, 9},
    {5, 3},
    {3, 13},
    {1, 7},
    {11, 15},
    {15, 1},  //
}};

/// From the pixel's centre, in 1/256 pixel.
constexpr ivec2 sample_offset(int count, int index) {
    return {(sample_table[count - 1 + index][0] - 8) * 16, (sample_table[count - 1 + index][1] - 8) * 16};
}

/// What one unit of `DepthOffset` takes off the depth, as a share of it.
inline constexpr float depth_offset_unit = 0x1p-19F;

}  // namespace tessera::inline TESSERA_ISA
