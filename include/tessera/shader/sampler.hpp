#pragma once

#include <tessera/shader/footprint.hpp>
#include <tessera/shader/uniforms.hpp>
#include <tessera/shader/vectors.hpp>

namespace tessera::inline TESSERA_ISA {

namespace tuned {

TESSERA_PURE Vec4 sample(const Texture& texture, const Footprint& footprint);
TESSERA_PURE Vec4 sample_level(const Texture& texture, const Vec2& uv, const Float& level);
TESSERA_PURE Vec4 texel_at(const Texture& texture, const Int& x, const Int& y, const Int& level);
TESSERA_PURE Vec4 sample(const Texels& texels, const Footprint& footprint);
TESSERA_PURE Vec4 sample_level(const Texels& texels, const Vec2& uv, const Float& level);
TESSERA_PURE Float mip_level(const Texels& texels, const Footprint& footprint);
TESSERA_PURE Vec3 sample_cube(const Texels& faces, const Vec3& direction);
TESSERA_PURE Vec3 sample_cube_level(const Texels& faces, const Vec3& direction, const Float& level);
TESSERA_PURE Vec4 sample_picture(const Picture& picture, const Vec2& pixel);
TESSERA_PURE Vec4 sample_picture_blurred(const Picture& picture, const Vec2& pixel, const Float& deviation);
TESSERA_PURE Vec2 clear_of_seam(const Picture& reflection, const Vec2& pixel, float reach);
TESSERA_PURE Float picture_depth(const Picture& picture, const Vec2& pixel);

}  // namespace tuned

/// The filtered texel, in linear light for a colour texture.
TESSERA_INLINE Vec4 sample(const Texture& texture, const Footprint& footprint) {
    return texture ? tuned::sample(texture, passed(footprint)) : Vec4(1);
}

template <class Never = void>
Vec4 sample(const Texture& /*texture*/, const Vec2& /*uv*/) {
    static_assert(!std::is_void_v<Never>,
                  "sampling needs a footprint to choose a mip level: use sample(texture, in.footprint(&Varyings::uv)), "
                  "or sample_level(texture, uv, 0)");
    return Vec4(0);
}

/// At a given mip level, which may lie between two. It also works in the vertex stage.
TESSERA_INLINE Vec4 sample_level(const Texture& texture, const Vec2& uv, Float level) {
    return texture ? tuned::sample_level(texture, passed(uv), level) : Vec4(1);
}

/// One texel, counted from the top left, with no filtering. A place or a level outside the texture is clamped.
TESSERA_INLINE Vec4 texel_at(const Texture& texture, Int x, Int y, Int level = 0) {
    return texture ? tuned::texel_at(texture, x, y, level) : Vec4(1);
}

/// In texels.
__attribute__((visibility("default"))) ivec2 texture_size(const Texture& texture);

/// The level that `sample` uses without anisotropy: log₂ of the longer of the pixel's two steps in texels, within the
/// levels that exist.
TESSERA_INLINE Float mip_level(const Texture& texture, const Footprint& footprint) {
    return texture.texels != nullptr ? tuned::mip_level(*texture.texels, passed(footprint)) : Float(0);
}

/// What lies in a direction of any length.
TESSERA_INLINE Vec3 sample(const Cubemap& cubemap, const Vec3& direction) {
    if (cubemap.texels == nullptr) return Vec3(0);
    const CubeTexels& cube = *cubemap.texels;
    if (cube.faces != nullptr)
        return tuned::sample_cube(*cube.faces,
                                  cube.faces_from_world ? *cube.faces_from_world * direction : passed(direction));
    const Float height = normalize(direction).y;
    return mix(cube.horizon, select(height > 0, cube.zenith, cube.ground), saturate(abs(height)));
}

/// Box projection: the direction from the room's centre to where the ray from `position` meets a wall.
/// Without a room, or outside it, that is `direction` itself.
TESSERA_INLINE Vec3 box_project(const Cubemap& cubemap, const Vec3& position, const Vec3& direction) {
    if (cubemap.texels == nullptr || !cubemap.texels->room) return direction;
    const CubeTexels::Room& room = *cubemap.texels->room;
    const auto steps_to_wall = [](Float start, Float step, float low, float high) {
        return select(step == 0, 1e30F, max((select(step > 0, high, low) - start) / step, 0));
    };
    const Float steps = min(min(steps_to_wall(position.x, direction.x, room.min.x, room.max.x),
                                steps_to_wall(position.y, direction.y, room.min.y, room.max.y)),
                            steps_to_wall(position.z, direction.z, room.min.z, room.max.z));
    const Vec3 beyond = max(room.min - position, position - room.max);
    const Bool inside = max(max(beyond.x, beyond.y), beyond.z) <= room.slack;
    return select(inside, position + direction * steps - room.center, direction);
}

/// What a ray from `position` sees.
TESSERA_INLINE Vec3 sample(const Cubemap& cubemap, const Vec3& position, const Vec3& direction) {
    return sample(cubemap, box_project(cubemap, position, direction));
}

/// Bilinear and clamped, at a position in pixels.
TESSERA_INLINE Vec4 sample(const Picture& picture, const Vec2& pixel) {
    return tuned::sample_picture(picture, passed(pixel));
}

/// Under a Gaussian blur whose standard deviation is in pixels. See `PictureRequest::blur`.
TESSERA_INLINE Vec4 sample_blurred(const Picture& picture, const Vec2& pixel, Float deviation) {
    if (picture.levels == 1 || !any(deviation > 0)) return sample(picture, pixel);
    return tuned::sample_picture_blurred(picture, passed(pixel), passed(deviation));
}

/// Where to centre lookups that read a reflection up to `reach` pixels around `pixel`. The image of a thing that
/// touches the mirror ends at the line of contact, so near that line the place moves away from it.
TESSERA_INLINE Vec2 clear_of_seam(const Picture& reflection, const Vec2& pixel, float reach = 0) {
    return reflection.contact ? tuned::clear_of_seam(reflection, passed(pixel), reach) : pixel;
}

/// The depth of the first sample of the pixel that a position falls on. Nearer is greater.
TESSERA_INLINE Float depth_at(const Picture& picture, const Vec2& pixel) {
    return tuned::picture_depth(picture, passed(pixel));
}

}  // namespace tessera::inline TESSERA_ISA
