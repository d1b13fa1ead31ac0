#pragma once

#include <tessera/shader/draw.hpp>
#include <tessera/shader/fragment.hpp>
#include <tessera/shader/lighting.hpp>
#include <tessera/shader/parameters.hpp>
#include <tessera/shader/vertex.hpp>

// The terms that most effects share: albedo, the mapped normal, and the sums over the lights.

namespace tessera::inline TESSERA_ISA {

/// A base for effects that have a colour and a texture.
struct Textured {
    Rgba color{1, 1, 1, 1};
    Texture texture;
    vec2 tiling{1, 1};
    vec2 offset{0, 0};
    vec2 scroll{0, 0};

    static constexpr bool stays_in_place = true;

    /// Returns the declaration of `color`.
    Parameter& parameters(Parameters& p) {
        p("texture", texture, "Image that multiplies the colour");
        p("tiling", tiling, {-8, 8}, "Repeats of the texture");
        p("offset", offset, {-1, 1}, "Shift of the texture");
        p("scroll", scroll, {-1, 1}, "Shift of the texture per second").per_second();
        return p("color", color, "Surface colour and alpha");
    }

    struct Varyings {
        Vec2 uv;
        Vec4 color;
    };

    [[nodiscard]] Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        return {.position_world = draw.to_world(in.position), .varyings = {.uv = in.uv, .color = in.color}};
    }

    /// uv' = uv · tiling + offset + scroll · time
    template <class V>
    [[nodiscard]] TESSERA_INLINE Footprint texture_footprint(const Fragment<V>& in, const Draw& draw) const {
        return in.footprint(&V::uv) * tiling + (offset + scroll * draw.view.time);
    }

    /// albedo = color · texture(uv') · vertex colour
    template <class V>
    [[nodiscard]] TESSERA_INLINE Vec4 albedo(const Fragment<V>& in, const Draw& draw) const {
        Vec4 result = in.sample_tiled(texture, &V::uv, tiling, offset + scroll * draw.view.time);
        result *= color;
        if (in.has_vertex_colors()) result *= in.late(&V::color);
        if (texture && in.watched()) {
            in.watch("uv'", texture_footprint(in, draw).uv);
            in.watch("mip level", mip_level(texture, texture_footprint(in, draw)));
        }
        return in.watch("albedo", result);
    }
};

/// The frame of a surface at a point.
struct SurfacePoint {
    Vec3 position;       ///< P
    Vec3 normal;         ///< N: mapped, and turned round on a back face.
    Vec3 smooth_normal;  ///< The same without the normal map.
    Vec3 bump;           ///< The normal map's unit vector t.
    Vec3 to_eye;         ///< V
};

/// A base for effects that also have a normal, and a normal map.
struct Surface : Textured {
    DataTexture normal_map;
    vec2 normal_tiling{1, 1};
    vec2 normal_offset{0, 0};

    /// Returns the declaration of `color`.
    Parameter& parameters(Parameters& p) {
        p("normal_map", normal_map, "Tangent-space normals, with green pointing up");
        p("normal_tiling", normal_tiling, {-8, 8}, "Repeats of the normal map");
        p("normal_offset", normal_offset, {-1, 1}, "Shift of the normal map");
        return Textured::parameters(p);
    }

    struct Varyings {
        Vec3 normal_world;
        Vec4 tangent_world;
        Vec2 uv;
        Vec4 color;
    };

    [[nodiscard]] Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        return {
            .position_world = draw.to_world(in.position),
            .varyings = {.normal_world = draw.normal_to_world(in.normal),
                         .tangent_world = normal_map ? draw.tangent_to_world(in.tangent) : Vec4(0),
                         .uv = in.uv,
                         .color = in.color},
        };
    }

    template <class V>
    [[nodiscard]] TESSERA_INLINE SurfacePoint surface_point(const Fragment<V>& in, const Draw& draw) const {
        const Vec3 smooth = normalize(in->normal_world);  // Interpolation shortens a unit vector.
        Vec3 bump(0, 0, 1);
        Vec3 normal = smooth;
        if (normal_map) {
            bump = 2 * in.sample_tiled(normal_map, &V::uv, normal_tiling, normal_offset).rgb() - 1;
            const Vec4 along = in.late(&V::tangent_world);
            const Vec3 tangent = normalize(along.xyz());
            const Vec3 bitangent = cross(smooth, tangent) * along.w;
            normal = normalize(fma(tangent, bump.x, fma(bitangent, bump.y, smooth * bump.z)));
            bump = in.watch("t", normalize(bump));
        }
        const Float side = select(in.front_facing, 1, -1);
        return {
            .position = in.position_world,
            .normal = in.watch("N", normal * side),
            .smooth_normal = smooth * side,
            .bump = bump,
            .to_eye = in.watch("V", draw.to_eye(in.position_world)),
        };
    }
};

/// Sums over the lights, before the colours of the surface. The compiler drops those that an effect does not use.
struct LightSums {
    Vec3 ambient{0};  ///< The ambient light, less any ambient occlusion.
    Vec3 lambert{0};  ///< Σ S · C · max(0, N·L)
    Vec3 wrapped{0};  ///< Σ S · C · (N·L / 2 + 1/2)
    Vec3 shine{0};    ///< Σ S · C · max(0, N·H) ^ gloss, and 0 where N·L ≤ 0
};

TESSERA_INLINE bool all_face_away(const SurfacePoint& at, const LightSource& source) {
    return !any(dot(at.normal, direction_to(source, at.position)) > 0);
}

/// Whether an effect uses `LightSums::wrapped`. If not, surfaces that face away from a light skip it and its shadow.
enum class Wrapped : bool { Unused, Used };

/// Without a `gloss` there is no shine.
template <Wrapped wrapped = Wrapped::Used, class V>
TESSERA_INLINE LightSums sum_lights(const Fragment<V>& in, const Draw& draw, const SurfacePoint& at,
                                    std::optional<float> gloss = {}) {
    const Float unoccluded = ambient_visibility(draw.view, in.pixel, at.position);
    const bool occluded = draw.view.occlusion != nullptr;
    if (occluded) in.watch("ambient occlusion", unoccluded);
    LightSums sums{.ambient = draw.view.ambient * unoccluded};
    for (const LightSource& source : draw.view.lights) {
        if (wrapped == Wrapped::Unused && !in.watched() && all_face_away(at, source)) continue;
        Arrival light = light_at(source, at.position, at.smooth_normal);
        if (occluded && takes_ambient_occlusion(source)) light.color *= unoccluded;
        in.watch("L", light.direction);
        in.watch("S·C", light.color);
        const Float cosine = in.watch("n·l", dot(at.normal, light.direction));
        sums.lambert = fma(light.color, max(cosine, 0), sums.lambert);
        sums.wrapped = fma(light.color, fma(cosine, 0.5F, 0.5F), sums.wrapped);
        if (gloss) {
            const Vec3 halfway = light.direction + at.to_eye;
            const Float alignment = in.watch("n·h", dot(at.normal, halfway) / length(halfway));
            sums.shine = fma(light.color, select(cosine > 0, pow(alignment, *gloss), 0), sums.shine);
        }
    }
    return sums;
}

}  // namespace tessera::inline TESSERA_ISA
