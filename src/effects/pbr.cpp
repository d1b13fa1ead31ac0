#include <tessera/shader.hpp>
#include <tessera/shader/microfacet.hpp>
#include <tessera/shader/pbr_material.hpp>

namespace tessera::effects {

/// glTF's material: a blend of a metal, and a matt body under a clear, reflecting skin.
///
///     F(f₀)      = f₀ + (1 − f₀) · (1 − V·H)⁵
///     metal      = F(base) · D · V
///     dielectric = F(0.04) · D · V + (1 − F(0.04)) · base / π
///     colour     = Σ π · S · C · N·L · mix(dielectric, metal, metallic) + surroundings · occlusion + emission
struct Pbr : PbrMaterial {
    /// What the maps and the factors give at one point.
    struct Substance {
        Vec3 base;
        Float metallic;
        Float roughness;
        Vec3 facing;    ///< The dielectric's reflectance straight on,
        Float grazing;  ///< and edge on.
        Float transmission;
    };

    /// The light that leaves a surface, and the share of what lies behind it that passes through.
    struct Leaving {
        Vec3 light;
        Vec3 passing;
    };

    TESSERA_INLINE static Float peak(const Vec3& color) { return max(max(color.x, color.y), color.z); }

    [[nodiscard]] PictureRequest picture() const {
        if (transmission_factor == 0 || unlit) return {};
        PictureRequest request{
            .source = PictureRequest::Source::Grab, .name = grab, .with_depth = thickness_factor > 0};
        if (thickness_factor == 0 && roughness_factor == 0) request.reach = 0;
        return request;
    }

    [[nodiscard]] Composite fragment(const Input& in, const Draw& draw) const {
        const Vec4 base = in.watch("base", albedo(in, draw) * base_color_factor * read(base_color_map, in, draw));
        const Vec3 emission = read(emissive_map, in, draw).rgb() * (emissive_factor * emissive_strength);
        if (unlit) return {.own = {base.rgb() + emission, base.alpha()}, .picture = Vec4(0), .weight = 0};

        SurfacePoint at = surface_point(in, draw);
        if (bump_map.texture || normal_map) {
            const Vec4 texel = bump_map.texture ? read(bump_map, in, draw) : Vec4(fma(at.bump, 0.5F, Vec3(0.5F)), 1);
            at.normal = in.watch("mapped N", bent_normal(texel, normal_scale, in));
        }
        const Substance substance = substance_at(in, draw, base.rgb());
        const Float openness = in.watch("occlusion", mix(1, read(occlusion_map, in, draw).x, occlusion_strength));
        Leaving leaving = shade(in, draw, at, substance, openness);
        leaving.light += in.watch("emission", emission);
        if (clearcoat_factor > 0) leaving = varnished(leaving, in, draw, at, openness);
        if (transmission_factor > 0) return see_through(leaving, base.alpha(), in, draw, at, substance.roughness);
        return {.own = {leaving.light, base.alpha()}, .picture = Vec4(0), .weight = 0};
    }

    [[nodiscard]] TESSERA_INLINE Substance substance_at(const Input& in, const Draw& draw, const Vec3& base) const {
        const Vec4 tint = read(specular_color_map, in, draw) * vec4(specular_color_factor, 1);
        if (specular_glossiness) return {base, 0, 1 - glossiness_factor * tint.alpha(), saturate(tint.rgb()), 1, 0};

        const Vec4 finish = read(metallic_roughness_map, in, draw);
        const Float strength = saturate(specular_factor * read(specular_map, in, draw).alpha());
        const float amplitude = (ior - 1) / (ior + 1);
        return {
            .base = base,
            .metallic = in.watch("metallic", saturate(metallic_factor * finish.z)),
            .roughness = in.watch("roughness", saturate(roughness_factor * finish.y)),
            .facing = saturate(tint.rgb() * (amplitude * amplitude)) * strength,
            .grazing = strength,
            .transmission = saturate(transmission_factor * read(transmission_map, in, draw).x),
        };
    }

    [[nodiscard]] TESSERA_INLINE Leaving shade(const Input& in, const Draw& draw, const SurfacePoint& at,
                                               const Substance& of, Float openness) const {
        const Facets facets(at.normal, at.to_eye, of.roughness);
        const Vec3 facing = mix(of.facing, of.base, of.metallic);
        const Float grazing = mix(of.grazing, 1, of.metallic);
        const Vec3 body = of.base * (1 - of.metallic);
        const Vec3 matt = body * (1 - of.transmission);

        Vec3 direct(0);
        for (const LightSource& source : draw.view.lights) {
            const Arrival light = light_at(source, at.position, at.smooth_normal);
            const Facets::Highlight highlight = facets.highlight(in.watch("L", light.direction), source.radius);
            const Vec3 specular =
                in.watch("F", mix(facing, Vec3(grazing), highlight.edge)) * in.watch("π·D·V·n·l", highlight.strength);
            const Float entering = 1 - mix(peak(of.facing), of.grazing, highlight.edge);
            const Float cosine = max(in.watch("n·l", dot(at.normal, light.direction)), 0);
            direct = fma(in.watch("S·C", light.color), fma(matt, entering * cosine, specular), direct);
        }

        // Light that has bounced among the facets has lost its direction, so it is lit as the body is.
        const Facets::Surroundings around = facets.surroundings(cubemap, at.position);
        const Vec3 skin = around.in_all(of.facing, of.grazing);
        const Vec3 once = around.once(facing, grazing);
        const Vec3 again = mix(skin, around.in_all(saturate(of.base), 1), of.metallic) - once;
        const Float entering = 1 - peak(skin);
        const Vec3 indirect = once * in.watch("radiance", around.radiance) +
                              fma(matt, entering, again) * in.watch("irradiance", facets.irradiance(cubemap));
        return {fma(in.watch("indirect", indirect), openness, in.watch("direct", direct)),
                body * (of.transmission * entering)};
    }

    /// A second, colourless layer of facets, which keeps from the first what it reflects itself.
    [[nodiscard]] TESSERA_INLINE Leaving varnished(const Leaving& under, const Input& in, const Draw& draw,
                                                   const SurfacePoint& at, Float openness) const {
        const Vec3 normal = clearcoat_bump_map.texture
                                ? bent_normal(read(clearcoat_bump_map, in, draw), clearcoat_normal_scale, in)
                                : at.smooth_normal;
        const Facets facets(normal, at.to_eye, clearcoat_roughness_factor * read(clearcoat_roughness_map, in, draw).y);
        Vec3 mirrored = facets.surroundings(cubemap, at.position).radiance * openness;
        for (const LightSource& source : draw.view.lights) {
            const Arrival light = light_at(source, at.position, at.smooth_normal);
            mirrored = fma(light.color, facets.highlight(light.direction, source.radius).strength, mirrored);
        }
        const Float share = saturate(clearcoat_factor * read(clearcoat_map, in, draw).x) *
                            mix(0.04F, 1, fresnel_weight(facets.n_dot_v()));
        return {mix(under.light, mirrored, in.watch("clearcoat", share)), under.passing * (1 - share)};
    }

    /// light + passing · what lies behind, along the refracted ray.
    [[nodiscard]] TESSERA_INLINE Composite see_through(const Leaving& leaving, Float alpha, const Input& in,
                                                       const Draw& draw, const SurfacePoint& at,
                                                       Float roughness) const {
        const mat4x3& m = draw.placement.world_from_local;
        const float size = (glm::length(m[0]) + glm::length(m[1]) + glm::length(m[2])) / 3;
        const Float path = read(thickness_map, in, draw).y * (thickness_factor * size);
        const Vec3 ray = thickness_factor > 0 ? refract(-at.to_eye, at.normal, 1 / glm::max(ior, 1.0F)) : -at.to_eye;
        Vec3 passing = leaving.passing;
        if (attenuation_distance > 0) passing *= pow(max(Vec3(attenuation_color), 1e-6F), path / attenuation_distance);
        in.watch("passing", passing);
        if (draw.picture == nullptr) {
            return {.own = {fma(passing, sample(cubemap, ray), leaving.light), alpha}, .picture = Vec4(0), .weight = 0};
        }

        const Float blur =
            roughness * roughness * saturate(2 * ior - 2) * (0.1F * static_cast<float>(draw.view.size.y));
        const Vec4 behind = in.watch("grabbed", blurred(*draw.picture, exit_pixel(in, draw, ray * path), blur, in));

        // A composite is a mix, so the sum is written as one: a highlight hides as much as it is bright.
        const Float weight = clamp(min(peak(passing), 1 - peak(leaving.light) * draw.view.exposure), 1e-3F, 0.999F);
        const Float hidden = 1 - (1 - behind.alpha()) * saturate(dot(passing, vec3(1.0F / 3)) / weight);
        return {{leaving.light / (1 - weight), alpha}, {behind.rgb() * passing / weight, hidden}, weight};
    }

    /// Where the ray leaves the glass. What stands in front of the glass does not show in it.
    [[nodiscard]] TESSERA_INLINE Vec2 exit_pixel(const Input& in, const Draw& draw, const Vec3& path) const {
        if (thickness_factor == 0) return in.pixel;
        const Vec4 entry = draw.to_clip(in.position_world);
        const Vec4 exit = draw.to_clip(in.position_world + path);
        const Vec2 pixel =
            fma(exit.xy() / exit.w - entry.xy() / entry.w, vec2(draw.view.size) * vec2(0.5, -0.5), in.pixel);
        return select(exit.w > 0 && depth_at(*draw.picture, pixel) <= entry.z / entry.w, pixel, in.pixel);
    }

    /// The mean over a spiral of taps that thin out from the middle. It is turned at each pixel, which hides the taps.
    [[nodiscard]] TESSERA_INLINE Vec4 blurred(const Picture& picture, const Vec2& pixel, Float radius,
                                              const Input& in) const {
        if (roughness_factor == 0) return sample(picture, pixel);
        constexpr int taps = 32;
        constexpr float golden_turn = 0.381966F;
        const Float start = fract(dot(in.pixel, vec2(0.7548777F, 0.5698403F)));
        Vec4 sum(0);
        for (int i = 0; i < taps; ++i) {
            const Float turns = start + static_cast<float>(i) * golden_turn;
            const Float reach = radius * ((static_cast<float>(i) + 0.5F) / taps);
            sum += sample(picture, fma(Vec2(sin_turns(turns), sin_turns(turns + 0.25F)), reach, pixel));
        }
        return sum / taps;
    }
};

TESSERA_EFFECT(Pbr, "pbr", "glTF's physically based material, lit by the lights and the sky");

}  // namespace tessera::effects
