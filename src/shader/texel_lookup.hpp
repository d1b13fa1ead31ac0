#pragma once

#include <tessera/shader/functions.hpp>
#include <tessera/shader/sampler.hpp>

#include "shader/texel_filters.hpp"

// From texture coordinates to filtered texels: the parts of the sampler that its callers may inline.

namespace tessera::inline TESSERA_ISA::tuned {

/// A place within [0, 1]² of a texture or of a cube's face.
struct Lookup {
    Vec2 uv;
    Int face = 0;
    Bool nearest = false;  ///< In the finer level.
};

enum class Kind : std::uint8_t { Flat, Cube, Any };

/// `Level` is `Int`, or `int` where all lanes read one level.
template <Kind kind, class Level>
TESSERA_INLINE Site site_in_level(const Texels& texels, const Lookup& lookup, Level level, bool finer) {
    using std::max;
    const Level width = max(Level(texels.size().x) >> level, Level(1));
    const Level height = max(Level(texels.size().y) >> level, Level(1));
    const auto fixed = [&](Float u, Level size) __attribute__((always_inline)) {
        const Int place = truncate_to_int(fma(u, to_float(Int(size << fraction_bits)), one / 2));
        if (kind != Kind::Any || !finer) return place;
        return select(lookup.nearest, min((place + one / 2) >> fraction_bits, size) << fraction_bits, place);
    };
    Int start = 0;
    if constexpr (std::is_same_v<Level, Int>) {
        start = look_up(texels.level_starts(), level);
    } else if (level != 0) {
        start = texels.level_starts()[level];
    }
    if constexpr (kind != Kind::Flat) start += lookup.face * ((height + 2) * texels.row_length());
    return site_at(start, texels.row_length(), fixed(lookup.uv.x, width), fixed(lookup.uv.y, height));
}

TESSERA_INLINE bool stays_in_cache(const Texels& texels) { return texels.size().x * texels.size().y <= 128 * 128; }

/// Is shown each site that is read, and which of the two levels it lies in.
struct NoPrefetch {
    TESSERA_INLINE void operator()(const Site& /*site*/, int /*coarser*/) const {}
};

/// A large triangle is shaded downwards, so the pixels two blocks below come soon. This asks the memory for what every
/// few lanes will read there, taking the first lane's step and level for all of them.
template <int LaneStep>
class PrefetchBelow {
public:
    TESSERA_INLINE PrefetchBelow(const Texels& texels, const Footprint& footprint, int level)
        : texels_(texels), is_small_(stays_in_cache(texels)) {
        if (is_small_) return;
        const auto steps = [&](const Float& down, int size) __attribute__((always_inline)) {
            const float texels_on = reinterpret_cast<const float&>(down) * static_cast<float>(8 * size);
            return std::abs(texels_on) < 1e6F ? static_cast<int>(texels_on) >> level : 0;
        };
        offset_ = {steps(footprint.down.x, texels.size().x), steps(footprint.down.y, texels.size().y)};
    }

    TESSERA_INLINE void operator()(const Site& site, int coarser) const {
        if (is_small_) return;
        const std::ptrdiff_t on =
            std::ptrdiff_t{(offset_.y >> coarser) + 1} * texels_.row_length() + (offset_.x >> coarser);
        const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(texels_.data()) + on * sizeof(Texel);
#pragma GCC unroll 32
        for (int lane = 0; lane < lane_count; lane += LaneStep + 2 * coarser) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside the texels.
            __builtin_prefetch(reinterpret_cast<const void*>(start + site.index.values[lane] * sizeof(Texel)));
        }
    }

private:
    const Texels& texels_;
    bool is_small_;
    ivec2 offset_{0};
};

template <Kind kind, class Color = UnitColor, class Prefetch = NoPrefetch>
TESSERA_INLINE Vec4 read_first_level(const Texels& texels, const Lookup& lookup, const Prefetch& prefetch = {}) {
    const Site site = site_in_level<kind>(texels, lookup, 0, true);
    const Color color = Color::bilinear(texels.data(), texels.row_length(), site);
    prefetch(site, 0);
    return color.value();
}

template <Kind kind, class Color = UnitColor, class Prefetch = NoPrefetch>
TESSERA_INLINE Vec4 read_two_levels(const Texels& texels, const Lookup& lookup, Int level,
                                    const Prefetch& prefetch = {}) {
    const Int whole = level >> fraction_bits;
    const Site finer = site_in_level<kind>(texels, lookup, whole, true);
    const Site coarser = site_in_level<kind>(texels, lookup, min(whole + 1, texels.levels() - 1), false);
    const Color sharp = Color::bilinear(texels.data(), texels.row_length(), finer);
    const Color blurred = Color::bilinear(texels.data(), texels.row_length(), coarser);
    prefetch(finer, 0);
    prefetch(coarser, 1);
    return sharp.towards(blurred, level & (one - 1)).value();
}

TESSERA_INLINE bool is_sharp(const Texels& texels) {
    const Filter filter = texels.layout().sampling.filter;
    return filter == Filter::Nearest || filter == Filter::NearestMagnified;
}

TESSERA_INLINE Vec2 wrapped_uv(const Texels& texels, const Vec2& uv) {
    return {wrapped(uv.x, texels.layout().sampling.wrap_u), wrapped(uv.y, texels.layout().sampling.wrap_v)};
}

/// The square of the longer of a pixel's two steps, in texels. It is at least 1, and never NaN.
TESSERA_INLINE Float step_squared(vec2 size, const Footprint& footprint) {
    const Vec2 across = footprint.across * size;
    const Vec2 down = footprint.down * size;
    return max(max(dot(across, across), dot(down, down)), 1);
}

/// A float's bits are nearly its logarithm, and a cubic in the mantissa brings that within 0.001.
TESSERA_INLINE Int level_for(const Texels& texels, Float squared_step) {
    const Int bits = bits_of(squared_step);
    const Float t = float_from_bits((bits & 0x7FFFFF) | 0x3F800000) - 1;
    const Float correction = fma(-t, t, t) * fma(t, -0.15922014F * one / 2, 0.422865347F * one / 2);
    const Int half_logarithm = ((bits - 0x3F800000) >> (24 - fraction_bits)) + truncate_to_int(correction);
    return min(half_logarithm, (texels.levels() - 1) * one);
}

TESSERA_INLINE bool is_anisotropic(const Texels& texels) {
    return texels.layout().sampling.anisotropy > 1 && texels.levels() > 1;
}

/// Whether `sample_plain` serves it.
TESSERA_INLINE bool is_plain(const Texels& texels) {
    return texels.layout().format == TexelFormat::Unit && !is_sharp(texels);
}

/// Bilinear or trilinear filtering, without anisotropy.
TESSERA_INLINE Vec4 sample_plain(const Texels& texels, const Footprint& footprint) {
    const Vec2 uv = wrapped_uv(texels, footprint.uv);
    const Float squared_step = step_squared(texels.size(), footprint);
    if (texels.levels() > 1 && any(squared_step > 1)) {
        const Int level = level_for(texels, squared_step);
        return read_two_levels<Kind::Flat>(texels, {uv}, level,
                                           PrefetchBelow<1>(texels, footprint, level.lane(0) >> fraction_bits));
    }
#if defined(TESSERA_AVX512)
    if (const TexelPatch patch(texels, uv); patch.holds_all()) return patch.bilinear().value();
#endif
    return read_first_level<Kind::Flat>(texels, {uv}, PrefetchBelow<5>(texels, footprint, 0));
}

}  // namespace tessera::inline TESSERA_ISA::tuned
