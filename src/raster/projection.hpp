#pragma once

#include <tessera/shader/vectors.hpp>

#include "raster/viewport.hpp"

// The wide form of the step from clip space to pixels. clip.cpp has the scalar form, which gives the same bits.

namespace tessera::inline TESSERA_ISA {

/// `a·b − c·d` by Kahan's method: within 1.5 units of the last place, with the true sign, and zero only if that is
/// exact.
template <int N>
TESSERA_INLINE Floats<N> difference_of_products(Floats<N> a, Floats<N> b, Floats<N> c, Floats<N> d) {
    const Floats<N> product = c * d;
    return fma(a, b, -product) + fma(-c, d, product);
}

TESSERA_INLINE Bool in_guard_band(const Vec4& clip, const Viewport& viewport) {
    return clip.w >= least_w && abs(clip.x) <= clip.w * viewport.guard.x && abs(clip.y) <= clip.w * viewport.guard.y;
}

/// A position within the guard band, snapped and divided by w.
struct Snapped {
    Int x;
    Int y;
    Float depth;

    TESSERA_INLINE static Snapped from(const Vec4& clip, const Viewport& viewport) {
        const Float nearness = 1 / clip.w;
        const Vec2 place = clamp(clip.xy() * nearness * viewport.scale, -Viewport::reach, Viewport::reach);
        return {round_to_int(place.x) + viewport.center.x, round_to_int(place.y) + viewport.center.y,
                clip.z * nearness};
    }
};

}  // namespace tessera::inline TESSERA_ISA
