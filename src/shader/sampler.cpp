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

    [[nodiscard]] TESSERA_INLINE Vec4 value() const {
        return Vec4(to_float(red_green & 0xFFFF), to_float(red_green >> 16), to_float(blue_alpha & 0xFFFF),
                    to_float(blue_alpha >> 16)) *
               (1 / texel_coding::unit);
    }
};

/// A texel in each lane, filtered as floats.
struct UnboundedColor {
    Vec4 color;

    TESSERA_INLINE static UnboundedColor bilinear(const Texel* texels, int row_length, const Site& site) {
        const auto along = [&](const Texel* row) __attribute__((always_inline)) {
            const auto pair = Records<lane_count>::load<sizeof(Texel)>(row, site.index.values);
            return from_words(pair.a, pair.b).towards(from_words(pair.c, pair.d), site.across);
        };
        return along(texels).towards(along(texels + row_length), site.down);
    }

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
TESSERA_INLINE Site site_at(Int start, int row_length, Int x, Int y) {
    return {Indices(start + (y >> fraction_bits) * row_length + (x >> fraction_bits)), x & (one - 1), y & (one - 1)};
}

/// Into [0, 1]. NaN and infinity give 0.
TESSERA_INLINE Float wrapped(Float u, Wrap wrap) {
    if (wrap == Wrap::Repeat) return max(fract(u), 0);
    if (wrap == Wrap::Clamp) return saturate(u);
    return saturate(abs(u - 2 * round(u * 0.5F)));
}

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
    if constexpr (std::is_same_v<Level, Int>) start = look_up(texels.level_starts(), level);
    if constexpr (kind != Kind::Flat) start += lookup.face * ((height + 2) * texels.row_length());
    return site_at(start, texels.row_length(), fixed(lookup.uv.x, width), fixed(lookup.uv.y, height));
}

/// Is shown each site that is read, and which of the two levels it lies in.
struct NoPrefetch {
    TESSERA_INLINE void operator()(const Site& /*site*/, int /*coarser*/) const {}
};

/// A large triangle is shaded downwards, so the pixels two blocks below come soon. This asks the memory for what every
/// few lanes will read there, taking the first lane's step and level for all of them.
template <int LaneStep>
class PrefetchBelow {
public:
    TESSERA_INLINE PrefetchBelow(const Texels& texels, const Footprint& footprint, int level) : texels_(texels) {
        const auto steps = [&](const Float& down, int size) __attribute__((always_inline)) {
            const float texels_on = reinterpret_cast<const float&>(down) * static_cast<float>(8 * size);
            return std::abs(texels_on) < 1e6F ? static_cast<int>(texels_on) >> level : 0;
        };
        offset_ = {steps(footprint.down.x, texels.size().x), steps(footprint.down.y, texels.size().y)};
    }

    TESSERA_INLINE void operator()(const Site& site, int coarser) const {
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
    ivec2 offset_;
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

/// The general case. The others are shortcuts to the same bits.
__attribute__((noinline)) Vec4 read_anything(const Texels& texels, const Lookup& lookup, const Int& level) {
    const bool unit = texels.layout().format == TexelFormat::Unit;
    if ((level == 0).bits() == Bool::all_bits) {
        return unit ? read_first_level<Kind::Any>(texels, lookup)
                    : read_first_level<Kind::Any, UnboundedColor>(texels, lookup);
    }
    return unit ? read_two_levels<Kind::Any>(texels, lookup, level)
                : read_two_levels<Kind::Any, UnboundedColor>(texels, lookup, level);
}

TESSERA_INLINE bool is_sharp(const Texels& texels) {
    const Filter filter = texels.layout().sampling.filter;
    return filter == Filter::Nearest || filter == Filter::NearestMagnified;
}

TESSERA_INLINE Vec2 wrapped(const Texels& texels, const Vec2& uv) {
    return {wrapped(uv.x, texels.layout().sampling.wrap_u), wrapped(uv.y, texels.layout().sampling.wrap_v)};
}

TESSERA_INLINE Lookup cube_lookup(const Vec3& direction) {
    const CubeCoordinates place = CubeCoordinates::of(direction);
    return {fma(place.on_face, 0.5F, Vec2(0.5F)), place.face};
}

TESSERA_INLINE Int fixed_level(const Texels& texels, Float level) {
    return truncate_to_int(clamp(level, 0, texels.levels() - 1) * one);
}

/// The square of the longer of a pixel's two steps, in texels. It is at least 1, and never NaN.
TESSERA_INLINE Float step_squared(const Texels& texels, const Footprint& footprint) {
    const vec2 size(texels.size());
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

}  // namespace

Vec4 sample(const Texels& texels, const Footprint& footprint) {
    const Vec2 uv = wrapped(texels, footprint.uv);
    const Float squared_step = step_squared(texels, footprint);
    if (texels.layout().format != TexelFormat::Unit || is_sharp(texels)) {
        const Int level = level_for(texels, squared_step);
        return read_anything(texels, {.uv = uv, .nearest = level == 0 && is_sharp(texels)}, level);
    }
    if (texels.levels() == 1 || (squared_step > 1).bits() == 0)
        return read_first_level<Kind::Flat>(texels, {uv}, PrefetchBelow<5>(texels, footprint, 0));
    const Int level = level_for(texels, squared_step);
    return read_two_levels<Kind::Flat>(texels, {uv}, level,
                                       PrefetchBelow<1>(texels, footprint, level.lane(0) >> fraction_bits));
}

Vec4 sample_level(const Texels& texels, const Vec2& uv, const Float& level) {
    const Int fixed = fixed_level(texels, level);
    return read_anything(texels, {.uv = wrapped(texels, uv), .nearest = fixed == 0 && is_sharp(texels)}, fixed);
}

Float mip_level(const Texels& texels, const Footprint& footprint) {
    return to_float(level_for(texels, step_squared(texels, footprint))) * (1.0F / one);
}

Vec3 sample_cube(const Texels& faces, const Vec3& direction) {
    if (faces.layout().format != TexelFormat::Unit) return read_anything(faces, cube_lookup(direction), 0).rgb();
    return read_first_level<Kind::Cube>(faces, cube_lookup(direction)).rgb();
}

Vec3 sample_cube_level(const Texels& faces, const Vec3& direction, const Float& level) {
    return read_anything(faces, cube_lookup(direction), fixed_level(faces, level)).rgb();
}

Vec4 sample_picture(const Picture& picture, const Vec2& pixel) {
    // The position is made fixed-point before the region's corner is taken off, so the region changes no bit of it.
    const Vec2 inside = clamp(pixel, vec2(picture.region.min) + 0.5F, vec2(picture.region.max) - 0.5F) * one;
    const ivec2 corner = picture.region.min * one + one / 2;
    const int row_length = picture.region.size().x;
    const Site site =
        site_at(0, row_length, truncate_to_int(inside.x) - corner.x, truncate_to_int(inside.y) - corner.y);
    if (picture.unbounded) return UnboundedColor::bilinear(picture.color, row_length, site).value();
    return UnitColor::bilinear(picture.color, row_length, site).value();
}

Float picture_depth(const Picture& picture, const Vec2& pixel) {
    const Rect& region = picture.region;
    const Vec2 inside = clamp(pixel, vec2(region.min), vec2(region.max - 1));
    const Int index =
        (truncate_to_int(inside.y) - region.min.y) * region.size().x + truncate_to_int(inside.x) - region.min.x;
    return float_from_bits(Records<lane_count>::load<sizeof(float)>(picture.depth, index).a);
}

}  // namespace tessera::inline TESSERA_ISA::tuned
