#pragma once

#include <tessera/shader/vectors.hpp>

namespace tessera::inline TESSERA_ISA {

/// Texture coordinates with their change over one pixel, which decides the mip level.
struct Footprint {
    Vec2 uv;
    Vec2 across;  ///< To the next pixel on the right.
    Vec2 down;

    friend TESSERA_INLINE Footprint operator*(const Footprint& a, const Vec2& tiling) {
        return {a.uv * tiling, a.across * tiling, a.down * tiling};
    }
    friend TESSERA_INLINE Footprint operator+(const Footprint& a, const Vec2& offset) {
        return {a.uv + offset, a.across, a.down};
    }
};

}  // namespace tessera::inline TESSERA_ISA
