#include <tessera/image/texels.hpp>
#include <tessera/shader/sampler.hpp>
#include <tessera/shader/wide/memory.hpp>

#include "shader/cube_coordinates.hpp"

namespace tessera::inline TESSERA_ISA::tuned {
namespace {

// Positions within a level, and levels themselves, are fixed-point numbers with 15 bits of fraction.
constexpr int fraction_bits = 15;
constexpr int one = 1 << fraction_bits;

/// The texel at or before a position in both directions, and the weights of those after it.
struct Site {
    Int index;
    Int row_length;
    Int across;
    Int down;
};

/// A texel in each lane, filtered as integers.
struct UnitColor {
    Int red_green;
    Int blue_alpha;

    TESSERA_INLINE static UnitColor from_words(Int first, Int second) { return {first, second}; }

    [[nodiscard]] TESSERA_INLINE UnitColor towards(const UnitColor& other, Int weight) const {
        const Int both = weight | weight << 16;
        return {mix_halves(red_green, other.red_green, both), mix_halves(blue_alpha, other.blue_alpha, both)};
    }

    [[nodiscard]] TESSERA_INLINE Vec4 value() const {
        return Vec4(to_float(red_green & 0xFFFF), to_float(red_green >> 16), to_float(blue_alpha & 0xFFFF),
                    to_float(blue_alpha >> 16)) *
               (1 / texel_coding::unit);
    }
};

/// A texel in each lane, filtered as floats.
struct UnboundedColor {
    Vec4 color;

    TESSERA_INLINE static UnboundedColor from_words(Int first, Int second) {
        return {{decode(first), decode(first >> 16), decode(second), decode(second >> 16)}};
    }
    TESSERA_INLINE static Float decode(Int code) {
        const Int bits = ((code & 0xFFFF) << texel_coding::unbounded_shift) + texel_coding::unbounded_bias;
        return float_from_bits(bits) - texel_coding::unbounded_floor;
    }

    [[nodiscard]] TESSERA_INLINE UnboundedColor towards(const UnboundedColor& other, Int weight) const {
        return {fma(other.color - color, to_float(weight) * (1.0F / one), color)};
    }

    [[nodiscard]] TESSERA_INLINE Vec4 value() const { return color; }
};

/// `x` and `y` count from the centre of the texel at `start`.
TESSERA_INLINE Site site_at(Int start, Int row_length, Int x, Int y) {
    return {start + (y >> fraction_bits) * row_length + (x >> fraction_bits), row_length, x & (one - 1), y & (one - 1)};
}

template <class Color>
TESSERA_INLINE Color bilinear(const Texel* texels, const Site& site) {
    const auto row = [&](Int index) __attribute__((always_inline)) {
        const auto pair = Records<lane_count>::load<sizeof(Texel)>(texels, index);
        return Color::from_words(pair.a, pair.b).towards(Color::from_words(pair.c, pair.d), site.across);
    };
    return row(site.index).towards(row(site.index + site.row_length), site.down);
}

/// Into [0, 1]. NaN and infinity give 0.
TESSERA_INLINE Float wrapped(Float u, Wrap wrap) {
    if (wrap == Wrap::Repeat) return max(fract(u), 0);
    if (wrap == Wrap::Clamp) return saturate(u);
    return saturate(abs(u - 2 * round(u * 0.5F)));
}

/// Reads at `uv` within [0, 1]. `face` is null for a flat texture.
template <class Color>
TESSERA_INLINE Color read_level(const Texels& texels, const Vec2& uv, Int level, const Int* face, const Bool* nearest) {
    const Int width = max(Int(texels.size().x) >> level, 1);
    const Int height = max(Int(texels.size().y) >> level, 1);
    const auto fixed = [&](Float u, Int size) __attribute__((always_inline)) {
        const Int place = truncate_to_int(u * to_float(size << fraction_bits));
        if (nearest == nullptr) return place + one / 2;
        return select(*nearest, min((place >> fraction_bits) + 1, size) << fraction_bits, place + one / 2);
    };
    Int start = look_up(texels.level_starts(), level);
    if (face != nullptr) start += *face * (width + 2) * (height + 2);
    return bilinear<Color>(texels.data(), site_at(start, width + 2, fixed(uv.x, width), fixed(uv.y, height)));
}

template <class Color>
TESSERA_INLINE Vec4 trilinear(const Texels& texels, const Vec2& uv, Int level, const Int* face, const Bool* nearest) {
    const Int finer = level >> fraction_bits;
    const Int weight = level & (one - 1);
    const Color color = read_level<Color>(texels, uv, finer, face, nearest);
    if ((weight == 0).bits() == Bool::all_bits) return color.value();
    const Int coarser = min(finer + 1, texels.levels() - 1);
    return color.towards(read_level<Color>(texels, uv, coarser, face, nullptr), weight).value();
}

__attribute__((noinline)) Vec4 filter_unbounded(const Texels& texels, const Vec2& uv, const Int& level, const Int* face,
                                                const Bool* nearest) {
    return trilinear<UnboundedColor>(texels, uv, level, face, nearest);
}

TESSERA_INLINE Vec4 filter_flat(const Texels& texels, const Vec2& unwrapped, Int level) {
    const Sampling& sampling = texels.layout().sampling;
    const Vec2 uv(wrapped(unwrapped.x, sampling.wrap_u), wrapped(unwrapped.y, sampling.wrap_v));
    const Bool magnified = level == 0;
    const bool sharp = sampling.filter == Filter::Nearest || sampling.filter == Filter::NearestMagnified;
    if (texels.layout().format != TexelFormat::Unit) {
        const Bool nearest = magnified;
        return filter_unbounded(texels, Vec2(uv), Int(level), nullptr, sharp ? &nearest : nullptr);
    }
    if (sharp) return trilinear<UnitColor>(texels, uv, level, nullptr, &magnified);
    return trilinear<UnitColor>(texels, uv, level, nullptr, nullptr);
}

TESSERA_INLINE Vec3 filter_cube(const Texels& faces, const Vec3& direction, Int level) {
    const CubeCoordinates place = CubeCoordinates::of(direction);
    const Vec2 uv = fma(place.on_face, 0.5F, Vec2(0.5F));
    if (faces.layout().format == TexelFormat::Unit)
        return trilinear<UnitColor>(faces, uv, level, &place.face, nullptr).rgb();
    const Int face = place.face;
    return filter_unbounded(faces, Vec2(uv), Int(level), &face, nullptr).rgb();
}

TESSERA_INLINE Int fixed_level(const Texels& texels, Float level) {
    return truncate_to_int(clamp(level, 0, texels.levels() - 1) * one);
}

TESSERA_INLINE Int fixed_level(const Texels& texels, const Footprint& footprint) {
    const vec2 size(texels.size());
    const Vec2 across = footprint.across * size;
    const Vec2 down = footprint.down * size;
    const Int bits = bits_of(max(max(dot(across, across), dot(down, down)), 1));

    // A float's bits are nearly its logarithm, and a cubic in the mantissa brings that within 0.001.
    const Float t = float_from_bits((bits & 0x7FFFFF) | 0x3F800000) - 1;
    const Float correction = fma(-t, t, t) * fma(t, -0.15922014F * one / 2, 0.422865347F * one / 2);
    const Int half_logarithm = ((bits - 0x3F800000) >> (24 - fraction_bits)) + truncate_to_int(correction);
    return min(half_logarithm, (texels.levels() - 1) * one);
}

}  // namespace

Vec4 sample(const Texels& texels, const Footprint& footprint) {
    return filter_flat(texels, footprint.uv, fixed_level(texels, footprint));
}

Vec4 sample_level(const Texels& texels, const Vec2& uv, const Float& level) {
    return filter_flat(texels, uv, fixed_level(texels, level));
}

Float mip_level(const Texels& texels, const Footprint& footprint) {
    return to_float(fixed_level(texels, footprint)) * (1.0F / one);
}

Vec3 sample_cube(const Texels& faces, const Vec3& direction) { return filter_cube(faces, direction, 0); }

Vec3 sample_cube_level(const Texels& faces, const Vec3& direction, const Float& level) {
    return filter_cube(faces, direction, fixed_level(faces, level));
}

Vec4 sample_picture(const Picture& picture, const Vec2& pixel) {
    // The position is made fixed-point before the region's corner is taken off, so the region changes no bit of it.
    const Vec2 inside = clamp(pixel, vec2(picture.region.min) + 0.5F, vec2(picture.region.max) - 0.5F) * one;
    const ivec2 corner = picture.region.min * one + one / 2;
    const Site site =
        site_at(0, picture.region.size().x, truncate_to_int(inside.x) - corner.x, truncate_to_int(inside.y) - corner.y);
    if (picture.unbounded) return bilinear<UnboundedColor>(picture.color, site).value();
    return bilinear<UnitColor>(picture.color, site).value();
}

Float picture_depth(const Picture& picture, const Vec2& pixel) {
    const Rect& region = picture.region;
    const Vec2 inside = clamp(pixel, vec2(region.min), vec2(region.max - 1));
    const Int index =
        (truncate_to_int(inside.y) - region.min.y) * region.size().x + truncate_to_int(inside.x) - region.min.x;
    return float_from_bits(Records<lane_count>::load<sizeof(float)>(picture.depth, index).a);
}

}  // namespace tessera::inline TESSERA_ISA::tuned
