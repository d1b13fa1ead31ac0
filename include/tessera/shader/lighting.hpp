#pragma once

#include <tessera/shader/uniforms.hpp>
#include <tessera/shader/vectors.hpp>

namespace tessera::inline TESSERA_ISA {

namespace tuned {
TESSERA_PURE Float shadow_visibility(const LightSource& light, const Vec3& position, const Vec3& normal);
TESSERA_PURE Vec3 shadow_color(const LightSource& light, const Vec3& position, const Vec3& normal);
TESSERA_PURE Float ambient_visibility(const View& view, const Vec2& pixel, const Vec3& position);
}  // namespace tuned

/// The share of the light from all around that ambient occlusion leaves. It is 1 in a scene that has none.
TESSERA_INLINE Float ambient_visibility(const View& view, const Vec2& pixel, const Vec3& position) {
    return view.occlusion != nullptr ? tuned::ambient_visibility(view, passed(pixel), passed(position)) : Float(1);
}

/// A light that has a size and no shadow map is occluded as the light from all around is.
TESSERA_INLINE bool takes_ambient_occlusion(const LightSource& light) {
    return light.radius > 0 && light.shadow == nullptr;
}

/// The share S of a light that reaches a surface, from 0 in shadow to 1. `normal` is a unit vector, before any normal
/// map.
TESSERA_INLINE Float visibility(const LightSource& light, const Vec3& position, const Vec3& normal) {
    return light.shadow != nullptr ? tuned::shadow_visibility(light, passed(position), passed(normal)) : Float(1);
}

/// One light as it arrives at a point.
struct Arrival {
    Vec3 direction;  ///< L, the unit vector to the light.
    Vec3 color;      ///< S · C: colour, intensity, falloff and shadow.
};

/// L, the unit vector to the light.
TESSERA_INLINE Vec3 direction_to(const LightSource& light, const Vec3& position) {
    if (light.distant()) return vec3(light.place);
    const Vec3 to_light = vec3(light.place) - position;
    return to_light * inversesqrt(dot(to_light, to_light));
}

TESSERA_INLINE Arrival light_at(const LightSource& light, const Vec3& position, const Vec3& normal) {
    const bool through_glass = light.shadow != nullptr && light.shadow->glass != nullptr;
    const Float unshadowed = through_glass ? Float(1) : visibility(light, position, normal);
    const Vec3 color =
        through_glass ? tuned::shadow_color(light, passed(position), passed(normal)) * light.color : Vec3(light.color);
    if (light.distant()) return {vec3(light.place), color * unshadowed};

    const Vec3 to_light = vec3(light.place) - position;
    const Float distance_squared = dot(to_light, to_light);
    const Float nearness = inversesqrt(distance_squared);
    const Vec3 direction = to_light * nearness;
    Float share = unshadowed * nearness * nearness;
    if (light.inverse_range > 0) {
        const Float reach_squared = distance_squared * (light.inverse_range * light.inverse_range);
        share *= saturate(1 - reach_squared * reach_squared);
    }
    if (light.cone_scale > 0) {
        const Float cone = saturate(light.cone_offset - dot(direction, light.axis) * light.cone_scale);
        share *= cone * cone;
    }
    return {direction, color * share};
}

}  // namespace tessera::inline TESSERA_ISA
