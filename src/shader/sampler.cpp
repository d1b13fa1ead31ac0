#include <tessera/image/texels.hpp>
#include <tessera/shader/sampler.hpp>
#include <tessera/shader/wide/memory.hpp>

#include "shader/cube_coordinates.hpp"
#include "shader/picture_sampler.hpp"
#include "shader/texel_lookup.hpp"

namespace tessera::inline TESSERA_ISA::tuned {
namespace {

/// The general case. The others are shortcuts to the same bits.
__attribute__((noinline)) Vec4 read_anything(const Texels& texels, const Lookup& lookup, const Int& level) {
    const bool unit = texels.layout().format == TexelFormat::Unit;
    if ((level == 0).bits() == Bool::all_bits) {
        return unit ? read_first_level<Kind::Any>(texels, lookup)
                    : read_first_level<Kind::Any, HdrColor>(texels, lookup);
    }
    return unit ? read_two_levels<Kind::Any>(texels, lookup, level)
                : read_two_levels<Kind::Any, HdrColor>(texels, lookup, level);
}

TESSERA_INLINE Lookup cube_lookup(const Vec3& direction) {
    const CubeCoordinates place = CubeCoordinates::of(direction);
    return {fma(place.on_face, 0.5F, Vec2(0.5F)), place.face};
}

/// For lanes that all read one level of a cube.
template <class Color>
__attribute__((noinline)) Vec3 read_cube_level(const Texels& faces, const Vec3& direction, int level) {
    const Site site = site_in_level<Kind::Cube>(faces, cube_lookup(direction), level, true);
    return Color::bilinear(faces.data(), faces.row_length(), site).value().rgb();
}

TESSERA_INLINE Int fixed_level(const Texels& texels, Float level) {
    return truncate_to_int(clamp(level, 0, texels.levels() - 1) * one);
}

/// Several trilinear lookups along the longer side of a slanted footprint, each at the level that its share of that
/// side needs (EXT_texture_filter_anisotropic). A lane that needs one gets the bits of plain trilinear filtering.
__attribute__((noinline)) Vec4 read_along(const Texels& texels, const Footprint& footprint, const Vec2& longer,
                                          const Float& count, const Float& squared_step) {
    const Int level = level_for(texels, max(squared_step / (count * count), 1));
    const bool plain = is_plain(texels);
    const Float share = 1 / count;
    Vec4 sum(0);
    for (float tap = 0; any(count > tap); ++tap) {
        const Vec2 place = select(count > 1, fma(longer, fma(tap + 0.5F, share, -0.5F), footprint.uv), footprint.uv);
        const Lookup lookup{.uv = wrapped_uv(texels, place), .nearest = level == 0 && is_sharp(texels)};
        const Vec4 texel =
            plain ? read_two_levels<Kind::Flat>(texels, lookup, level) : read_anything(texels, lookup, level);
        sum = select(count > tap, sum + texel, sum);
    }
    return sum / count;
}

}  // namespace

Vec4 sample(const Texels& texels, const Footprint& footprint) {
    if (is_anisotropic(texels)) {
        const Float squared_step = step_squared(texels.size(), footprint);
        const Vec2 across = footprint.across * vec2(texels.size());
        const Vec2 down = footprint.down * vec2(texels.size());
        // The footprint's length over its width, which counts as a texel at least. Up to 1.5 one lookup is sharp
        // enough.
        const Float area = max(abs(across.x * down.y - across.y * down.x), sqrt(squared_step));
        const Float count = clamp(round(squared_step / area), 1, texels.layout().sampling.anisotropy);
        if (any(count > 1)) {
            const Vec2 longer = select(dot(across, across) > dot(down, down), footprint.across, footprint.down);
            return read_along(texels, footprint, longer, count, squared_step);
        }
    }
    if (is_plain(texels)) return sample_plain(texels, footprint);
    const Int level = level_for(texels, step_squared(texels.size(), footprint));
    return read_anything(texels, {.uv = wrapped_uv(texels, footprint.uv), .nearest = level == 0 && is_sharp(texels)},
                         level);
}

Vec4 sample_level(const Texels& texels, const Vec2& uv, const Float& level) {
    if (texels.levels() == 1 && is_plain(texels)) return read_first_level<Kind::Flat>(texels, {wrapped_uv(texels, uv)});
    const Int fixed = fixed_level(texels, level);
    return read_anything(texels, {.uv = wrapped_uv(texels, uv), .nearest = fixed == 0 && is_sharp(texels)}, fixed);
}

Float mip_level(const Texels& texels, const Footprint& footprint) {
    return to_float(level_for(texels, step_squared(texels.size(), footprint))) * (1.0F / one);
}

Vec3 sample_cube(const Texels& faces, const Vec3& direction) {
    return faces.layout().format == TexelFormat::Unit ? read_cube_level<UnitColor>(faces, direction, 0)
                                                      : read_cube_level<HdrColor>(faces, direction, 0);
}

Vec3 sample_cube_level(const Texels& faces, const Vec3& direction, const Float& level) {
    const Int fixed = fixed_level(faces, level);
    if (faces.layout().format == TexelFormat::Unit) return read_anything(faces, cube_lookup(direction), fixed).rgb();
    const int shared = fixed.lane(0) >> fraction_bits;
    if (all(fixed == shared * one)) return read_cube_level<HdrColor>(faces, direction, shared);
    if (!all((fixed >> fraction_bits) == shared))
        return read_two_levels<Kind::Cube, HdrColor>(faces, cube_lookup(direction), fixed).rgb();

    const Lookup lookup = cube_lookup(direction);
    const Site finer = site_in_level<Kind::Cube>(faces, lookup, shared, true);
    const Site coarser = site_in_level<Kind::Cube>(faces, lookup, shared + 1, false);
    return HdrColor::bilinear(faces.data(), faces.row_length(), finer)
        .towards(HdrColor::bilinear(faces.data(), faces.row_length(), coarser), fixed & (one - 1))
        .value()
        .rgb();
}

Vec4 sample(const Texture& texture, const Footprint& footprint) {
    if (texture.texels != nullptr) return sample(*texture.texels, footprint);
    return sample_as_texture(*texture.picture, footprint.uv);
}

Vec4 sample_level(const Texture& texture, const Vec2& uv, const Float& level) {
    if (texture.texels != nullptr) return sample_level(*texture.texels, uv, level);
    return sample_as_texture(*texture.picture, uv);
}

Vec4 texel_at(const Texture& texture, const Int& x, const Int& y, const Int& level) {
    if (texture.texels == nullptr) return picture_texel(*texture.picture, x, y);
    const Texels& texels = *texture.texels;
    const Int own = clamp(level, 0, texels.levels() - 1);
    const auto past_border = [&](Int place, int size) { return clamp(place, 0, max(Int(size) >> own, 1) - 1) + 1; };
    const Int index = look_up(texels.level_starts(), own) + past_border(y, texels.size().y) * texels.row_length() +
                      past_border(x, texels.size().x);
    const auto words = Records<lane_count>::load<sizeof(Texel)>(texels.data(), index);
    if (texels.layout().format == TexelFormat::Unit) return UnitColor{words.a, words.b}.value();
    return HdrColor::from_words(words.a, words.b).value();
}

}  // namespace tessera::inline TESSERA_ISA::tuned

tessera::ivec2 tessera::TESSERA_ISA::texture_size(const Texture& texture) {
    if (texture.texels != nullptr) return texture.texels->size();
    return texture.picture != nullptr ? texture.picture->size : ivec2(1);
}
