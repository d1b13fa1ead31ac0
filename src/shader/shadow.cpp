#include <tessera/shader/lighting.hpp>
#include <tessera/shader/sampler.hpp>
#include <tessera/shader/wide/memory.hpp>

#include "shader/cube_coordinates.hpp"
#include "shader/soft_shadow_filter.hpp"

namespace tessera::inline TESSERA_ISA::tuned {
namespace {

/// The filter compares depths up to two texels away. Lifting the point that far off its surface keeps the surface
/// from shadowing itself at any slope, and being counted in texels, it suits any scale of scene.
constexpr float lift_in_texels = 2;

struct ShadowLookup {
    Float lit = 1;
    Bool shallow = false;  ///< It is in shadow, but only just under what casts it.
};

/// Percentage-closer filtering (PCF; Reeves, Salesin and Cook 1987): the lit share of a square three texels wide,
/// which starts `past` the texel `first`. Casters up to the depth `shallow` count as just above the point.
__attribute__((noinline)) ShadowLookup filtered(const ShadowMap& map, const Indices<lane_count>& first,
                                                const Vec2& past, const Float& depth, const Float& shallow) {
    Float highest = 0;
    const auto row = [&](int y) __attribute__((always_inline)) {
        const auto stored = Records<lane_count>::load<sizeof(float)>(map.depths + y * map.size, first.values);
        if (y % 3 == 0) highest = max(highest, max(float_from_bits(stored.a), float_from_bits(stored.d)));
        const auto shadowed = [&](Int bits, Float weight) { return select(float_from_bits(bits) > depth, weight, 0); };
        return shadowed(stored.a, 1 - past.x) + shadowed(stored.d, past.x) + shadowed(stored.b, 1) +
               shadowed(stored.c, 1);
    };
    const Float lit = saturate(1 - (mix(row(0), row(3), past.y) + row(1) + row(2)) / 9);
    return {lit, highest > depth && highest < shallow};
}

/// Within a large triangle, the lanes are blocks of 4×4 pixels, and those nine pixels further down come soon.
TESSERA_INLINE void prefetch_below(const ShadowMap& map, const Indices<lane_count>& first) {
    if constexpr (lane_count >= 16) {
        const float* below = map.depths + 3 * (std::ptrdiff_t{first.values[12]} - first.values[0]) + map.size;
#pragma GCC unroll 8
        for (int lane = 0; lane < lane_count; lane += 4) {
            prefetch(below + first.values[lane]);
            prefetch(below + first.values[lane + 3] + map.size);
        }
    }
}

/// A point's texel and depth in a map, and the first row of the face that it lies on.
struct MapPlace {
    Vec3 place;
    Int top = 0;

    TESSERA_INLINE static MapPlace distant(const ShadowMap& map, const Vec3& position, const Vec3& normal) {
        const Vec3 place = transform_point(map.map_from_world, fma(normal, lift_in_texels * map.texel_width, position));
        return {{place.xy(), max(place.z, 0)}};
    }

    /// `ray` runs from the light to the point.
    TESSERA_INLINE static MapPlace around_lamp(const ShadowMap& map, const Vec3& ray, const Vec3& normal) {
        const Float along_axis = max(max(abs(ray.x), abs(ray.y)), abs(ray.z));
        const auto on_cube = CubeCoordinates::of(fma(normal, along_axis * (lift_in_texels * map.texel_width), ray));
        const float half = static_cast<float>(map.size) / 2;
        return {{on_cube.on_face * (half - ShadowMap::margin) + half, map.near * on_cube.nearness},
                on_cube.face * map.size};
    }

    [[nodiscard]] TESSERA_INLINE Bool within(const ShadowMap& map) const {
        return min(place.x, place.y) > 2 && max(place.x, place.y) < map.size - 3;
    }
    [[nodiscard]] TESSERA_INLINE ShadowLookup look_up(const ShadowMap& map, Float slack = 0) const {
        const Vec2 corner = clamp(place.xy() - 1.5F, 0, map.size - 4);
        const Indices first((top + truncate_to_int(corner.y)) * map.size + truncate_to_int(corner.x));
        prefetch_below(map, first);
        if (!any(highest_in_square(map.depths, map.size, first) > place.z)) return {};
        return filtered(map, first, fract(corner), passed(place.z), place.z + slack);
    }
};

/// Each point takes the most detailed map that covers it. Outside them all it is lit. `slack` is in the world's units.
ShadowLookup distant_lookup(const ShadowMap& finest, const Vec3& position, const Vec3& normal, Float slack) {
    ShadowLookup result;
    Bool open = true;
    for (const ShadowMap* map = &finest; map != nullptr && any(open); map = map->wider) {
        const MapPlace at = MapPlace::distant(*map, position, normal);
        const Bool covered = open && at.within(*map);
        open = open && !covered;
        if (!any(covered)) continue;
        const ShadowLookup own = map->softness > 0 ? ShadowLookup{soft_visibility(*map, at.place, normal)}
                                                   : at.look_up(*map, slack * map->depth_per_unit());
        result = {select(covered, own.lit, result.lit), result.shallow || (covered && own.shallow)};
    }
    return result;
}

TESSERA_INLINE ShadowLookup opaque_lookup(const LightSource& light, const Vec3& position, const Vec3& normal,
                                          Float slack) {
    const ShadowMap& map = *light.shadow;
    if (light.distant()) return distant_lookup(map, position, normal, slack);
    const MapPlace at = MapPlace::around_lamp(map, position - vec3(light.place), normal);
    return at.look_up(map, at.place.z * (at.place.z * (1 / map.near)) * slack);
}

/// With MSAA, a surface in a crease is also shaded at pixel centres that lie just inside the neighbouring solid, which
/// would draw a dotted line of shadow. So a point that is only just under its caster is tried again, a little nearer to
/// the camera.
Float past_opaque(const LightSource& light, const Vec3& position, const Vec3& normal) {
    const ShadowMap& map = *light.shadow;
    const Float pixel = fma(dot(position, map.camera_backward), -map.pixel_width.y, map.pixel_width.x);
    const auto nearer = [&](float pixels) {
        return map.pixel_width.y > 0 ? position * (1 - pixels * map.pixel_width.y)
                                     : position + map.camera_backward * (pixels * map.pixel_width.x);
    };
    const ShadowLookup first = opaque_lookup(light, map.softness > 0 ? nearer(1) : position, normal, 6 * pixel);
    if (!any(first.shallow)) return first.lit;
    return select(first.shallow, max(first.lit, opaque_lookup(light, nearer(3), normal, 0).lit), first.lit);
}

/// The map's depths are those of the first glass, and its tints are the product of all that the light meets before
/// anything opaque.
Vec3 past_glass(const LightSource& light, const Vec3& position, const Vec3& normal) {
    const ShadowMap& map = *light.shadow->glass;
    const MapPlace at = light.distant() ? MapPlace::distant(map, position, normal)
                                        : MapPlace::around_lamp(map, position - vec3(light.place), normal);
    const Bool covered = at.within(map);
    if (!any(covered)) return Vec3(1);
    const Float in_front = select(covered, at.look_up(map).lit, 1);
    if (!any(in_front < 1)) return Vec3(1);
    Picture faces = *map.tints;
    faces.region.max.y *= light.distant() ? 1 : 6;
    Vec3 tint(0);
    for (const vec2& step : {vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, 0.5)})
        tint += sample(faces, at.place.xy() + step + Vec2(0, to_float(at.top))).rgb();
    return mix(tint * 0.25F, Vec3(1), in_front);
}

}  // namespace

Vec3 shadow_color(const LightSource& light, const Vec3& position, const Vec3& normal) {
    return past_glass(light, position, normal) * past_opaque(light, position, normal);
}

Float shadow_visibility(const LightSource& light, const Vec3& position, const Vec3& normal) {
    if (light.shadow->glass == nullptr) return past_opaque(light, position, normal);
    return dot(shadow_color(light, position, normal), vec3(0.25F, 0.5F, 0.25F));
}

}  // namespace tessera::inline TESSERA_ISA::tuned
