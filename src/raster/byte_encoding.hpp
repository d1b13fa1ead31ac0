#pragma once

#include <cstring>

#include <tessera/image/image.hpp>
#include <tessera/shader/atmosphere.hpp>
#include <tessera/shader/functions.hpp>

#include "raster/block.hpp"

namespace tessera::inline TESSERA_ISA {

/// A value for each pixel of a block, held as the words that vectors store.
template <class Value>
struct BlockValues {
    alignas(64) std::int32_t words[4 * sizeof(Value)];

    /// Of so many pixels from `lane` on. They are quicker to load than to pick out of registers.
    template <int Count>
    TESSERA_INLINE void copy(int lane, Value* to) {
        asm("" : "+m"(words));
        std::memcpy(static_cast<void*>(to), reinterpret_cast<const char*>(words) + lane * sizeof(Value),
                    Count * sizeof(Value));
    }

    TESSERA_INLINE void copy_rows(Value* to, std::ptrdiff_t stride) {
#pragma GCC unroll 4
        for (int row = 0; row < 4; ++row) copy<4>(4 * row, to + row * stride);
    }
};

/// Red, green and blue, each up to 1, in the low three bytes. The sRGB curve is a polynomial in √x to within 0.005 of a
/// step, so a byte is off only that close to a tie. The channels take turns, so that none waits for its last result.
TESSERA_INLINE Int16 srgb_bytes(Float16 r, Float16 g, Float16 b) {
    constexpr float terms[] = {136.955913F, 251.676239F, -41.0583486F, 30.0648852F, -63.7224948F,
                               101.829292F, 237.641556F, -426.311614F, -1221.9246F, 2000.93172F};
    const BlockColor root{sqrt(r) - 0.5F, sqrt(g) - 0.5F, sqrt(b) - 0.5F, 0};
    BlockColor curve{terms[9], terms[9], terms[9], 0};
#pragma GCC unroll 9
    for (int i = 8; i >= 0; --i)
        curve = {fma(curve.r, root.r, terms[i]), fma(curve.g, root.g, terms[i]), fma(curve.b, root.b, terms[i]), 0};
    const auto byte = [](Float16 linear, Float16 curved) __attribute__((always_inline)) {
        return round_to_int(select(linear < 0.0031308F, linear * (12.92F * 255), curved));
    };
    return byte(r, curve.r) | byte(g, curve.g) << 8 | byte(b, curve.b) << 16;
}

/// From premultiplied colour to straight alpha. It clamps to 1.
TESSERA_INLINE BlockValues<Rgba8> to_bytes(BlockColor color, ColorSpace space) {
    const Int16 alpha = round_to_int(color.a * 255);
    if ((color.a == 1).bits() != Bool16::all_bits) {
        const Float16 divisor = select(alpha == 0, Float16(1e30F), color.a);
        color = {color.r / divisor, color.g / divisor, color.b / divisor, color.a};
    }
    color = {min(color.r, 1), min(color.g, 1), min(color.b, 1), color.a};
    const Int16 bytes = space == ColorSpace::Gamma ? round_to_int(color.r * 255) | round_to_int(color.g * 255) << 8 |
                                                         round_to_int(color.b * 255) << 16
                                                   : srgb_bytes(color.r, color.g, color.b);
    BlockValues<Rgba8> values;
    (bytes | alpha << 24).store(values.words);
    return values;
}

}  // namespace tessera::inline TESSERA_ISA
