#pragma once

#include <tessera/image/texels.hpp>
#include <tessera/shader/varying_lookup.hpp>

// Bilinear filtering of each format of texel.

namespace tessera::inline TESSERA_ISA::tuned {

// Positions within a level, and levels themselves, are fixed-point numbers with 15 bits of fraction.
inline constexpr int fraction_bits = 15;
inline constexpr int one = 1 << fraction_bits;

/// The texel at or before a position in both directions, and the weights of those after it.
struct Site {
    Indices<lane_count> index;
    Int across;
    Int down;
};

/// A texel in each lane, filtered as integers.
struct UnitColor {
    Int red_green;
    Int blue_alpha;

    TESSERA_INLINE static UnitColor bilinear(const Texel* texels, int row_length, const Site& site) {
        UnitColor color{Int(Uninitialized{}), Int(Uninitialized{})};
        TESSERA_EACH_PART(Int, native::filter_texels(texels, texels + row_length, site.index.values + i * native::width,
                                                     site.across.parts[i], site.down.parts[i], color.red_green.parts[i],
                                                     color.blue_alpha.parts[i]));
        return color;
    }

    [[nodiscard]] TESSERA_INLINE UnitColor towards(const UnitColor& other, Int weight) const {
        const Int both = weight | weight << 16;
        return {mix_halves(red_green, other.red_green, both), mix_halves(blue_alpha, other.blue_alpha, both)};
    }

    [[nodiscard]] TESSERA_INLINE Vec4 value() const { return unit_color(red_green, blue_alpha); }
};

#if defined(TESSERA_AVX512)
/// The 4×4 texels of the first level around the place of a lane in the middle. Where a texture is much magnified, they
/// are all that any lane needs, and four loads and a few permutations replace two loads for each lane.
class TexelPatch {
public:
    /// `uv` is wrapped.
    TESSERA_INLINE TexelPatch(const Texels& texels, const Vec2& uv) : texels_(texels) {
        const vec2 scale(texels.size() * one);
        const Int x = truncate_to_int(fma(uv.x, scale.x, one / 2));
        const Int y = truncate_to_int(fma(uv.y, scale.y, one / 2));
        const auto start = [](Int place, int size) __attribute__((always_inline)) {
            const int middle = _mm512_cvtsi512_si32(place.parts[1].raw);
            return std::min(std::max((middle >> fraction_bits) - 1, 0), size - 2);
        };
        corner_ = {start(x, texels.size().x), start(y, texels.size().y)};
        x_ = x - corner_.x * one;
        y_ = y - corner_.y * one;
    }

    [[nodiscard]] TESSERA_INLINE bool holds_all() const {
        const auto farthest = [](__m512i a, __m512i b) { return _mm512_maskz_max_epu32(0xFFFF, a, b); };
        const __m512i most =
            farthest(farthest(x_.parts[0].raw, x_.parts[1].raw), farthest(y_.parts[0].raw, y_.parts[1].raw));
        return _mm512_cmpge_epu32_mask(most, _mm512_set1_epi32(3 * one)) == 0 && (corner_.x | corner_.y) >= 0;
    }

    [[nodiscard]] TESSERA_INLINE UnitColor bilinear() const {
        namespace hn = native::hn;
        const std::ptrdiff_t row_length = texels_.row_length();
        const Texel* first = texels_.data() + corner_.y * row_length + corner_.x;
        const auto row = [&](int y) __attribute__((always_inline)) {
            return hn::LoadU(hn::Full256<std::int32_t>(),
                             reinterpret_cast<const std::int32_t*>(first + y * row_length));
        };
        const native::I top = hn::Combine(native::ints, row(1), row(0));
        const native::I bottom = hn::Combine(native::ints, row(3), row(2));

        const auto in_both_halves = [](Int place) __attribute__((always_inline)) {
            return (place & (one - 1)) | (place & (one - 1)) << 16;
        };
        const Int across = in_both_halves(x_);
        const Int down = in_both_halves(y_);
        const Int index = (y_ >> fraction_bits << 2) + (x_ >> fraction_bits);
        const auto filtered = [&](native::I words) __attribute__((always_inline)) {
            alignas(64) std::int32_t table[16];
            native::store(words, table);
            return mix_halves(mix_halves(look_up(table, index), look_up(table, index + 1), across),
                              mix_halves(look_up(table, index + 4), look_up(table, index + 5), across), down);
        };
        return {filtered(hn::ConcatEven(native::ints, bottom, top)),
                filtered(hn::ConcatOdd(native::ints, bottom, top))};
    }

private:
    const Texels& texels_;
    ivec2 corner_;
    Int x_{Uninitialized{}};  ///< From the corner.
    Int y_{Uninitialized{}};
};
#endif

/// A texel in each lane, filtered as floats.
struct HdrColor {
    Vec4 color;

    TESSERA_INLINE static HdrColor bilinear(const Texel* texels, int row_length, const Site& site) {
        const auto along = [&](const Texel* row) __attribute__((always_inline)) {
            const auto pair = Records<lane_count>::load<sizeof(Texel)>(row, site.index.values);
            return from_words(pair.a, pair.b).towards(from_words(pair.c, pair.d), site.across);
        };
        return along(texels).towards(along(texels + row_length), site.down);
    }

    TESSERA_INLINE static HdrColor from_words(Int first, Int second) {
        constexpr int up = texel_coding::hdr_shift;
        return {{decode(first << up), decode(first >> (16 - up)), decode(second << up), decode(second >> (16 - up))}};
    }

    /// A smaller bias shares no bits with the code, so one instruction masks and adds. Scaling back is exact.
    TESSERA_INLINE static Float decode(Int shifted) {
        constexpr std::int32_t bias = 96 << 23;
        constexpr float scale = 1 << ((texel_coding::hdr_bias - bias) >> 23);
        return fma(float_from_bits((shifted & 0xFFFF << texel_coding::hdr_shift) | bias), scale,
                   -texel_coding::hdr_floor);
    }

    [[nodiscard]] TESSERA_INLINE HdrColor towards(const HdrColor& other, Int weight) const {
        return {fma(other.color - color, to_float(weight) * (1.0F / one), color)};
    }

    [[nodiscard]] TESSERA_INLINE Vec4 value() const { return color; }
};

/// `x` and `y` count from the centre of the texel at `start`.
TESSERA_INLINE Site site_at(Int start, int row_length, Int x, Int y) {
    return {Indices(start + (y >> fraction_bits) * row_length + (x >> fraction_bits)), x & (one - 1), y & (one - 1)};
}

/// Into [0, 1]. NaN and infinity give 0.
TESSERA_INLINE Float wrapped(Float u, Wrap wrap) {
    if (wrap == Wrap::Repeat) return max(fract(u), 0);
    if (wrap == Wrap::Clamp) return saturate(u);
    return saturate(abs(u - 2 * round(u * 0.5F)));
}

}  // namespace tessera::inline TESSERA_ISA::tuned
