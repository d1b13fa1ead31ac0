#include <tessera/shader.hpp>
#include <tessera/shader/pbr/bsdf.hpp>

namespace tessera::effects {

/// glTF's material (appendix B of its specification): a blend of a metal, and a diffuse base under a dielectric
/// specular layer. Each of its extensions is a header in tessera/shader/pbr.
///
///     F(f0)      = f0 + (f90 − f0) · (1 − V·H)⁵
///     metal      = F(base) · D · V
///     dielectric = F(0.04) · D · V + (1 − F(0.04)) · base / π
///     colour     = Σ π · S · C · N·L · mix(dielectric, metal, metallic) + surroundings · occlusion + emission
struct Pbr : PbrMaterial {
    [[nodiscard]] PictureRequest picture() const {
        if (!transmission.used() || unlit) return {.lit = !unlit};
        return {.source = PictureRequest::Source::Grab,
                .reach = 0,
                .name = transmission.grab,
                .with_depth = transmission.has_volume(),
                .tints_shadows = true,
                .reach_in_mesh = transmission.thickness_factor,
                .blur = roughness_factor > 0 ? Transmission::blur(roughest()) : 0};
    }

    [[nodiscard]] float roughest() const {
        return metallic_roughness_map.texture || specular_glossiness ? 1 : roughness_factor;
    }

    [[nodiscard]] Composite fragment(const Input& in, const Draw& draw) const { return shade<true>(in, draw); }

    [[nodiscard]] bool is_plain(const Draw& draw) const { return !has_layers() && !draw.view.wants_transmittance; }
    [[nodiscard]] Vec4 plain_fragment(const Input& in, const Draw& draw) const { return shade<false>(in, draw).own; }

    template <bool Layered>
    [[nodiscard]] Composite shade(const Input& in, const Draw& draw) const {
        const MapReader read{in, tiling, offset + scroll * draw.view.time};
        const Vec4 base = in.watch("base", albedo(in, draw) * base_color_factor * read(base_color_map));
        if (Layered && draw.view.wants_transmittance) return alone({shadow_tint(read, draw, base), base.alpha()});
        const Vec3 emission = read(emissive_map).rgb() * (emissive_factor * emissive_strength);
        if (unlit) return alone({base.rgb() + emission, base.alpha()});

        SurfacePoint at = surface_point(in, draw);
        if (normal_texture.texture || normal_map) {
            const Vec3 texel = normal_texture.texture ? read(normal_texture).rgb() : fma(at.bump, 0.5F, Vec3(0.5F));
            at.normal = in.watch("mapped N", read.mapped_normal(texel, normal_scale));
        }
        const MaterialInputs material = inputs(read, base.rgb());
        const Bsdf<Layered> bsdf(*this, read, draw, at, material);
        OptionalLayer<Clearcoat, Layered> coat;
        if constexpr (Layered) {
            if (clearcoat.used()) coat.emplace(clearcoat, read, at);
        }

        // The map and the screen tell of the same hollows, so the darker of them counts, and not their product.
        const Float unoccluded = ambient_visibility(draw.view, in.pixel, at.position);
        const Float ambient_occlusion =
            in.watch("occlusion", min(mix(1, read(occlusion_map).x, occlusion_strength), unoccluded));

        Vec3 direct(0);
        for (const LightSource& source : draw.view.lights) {
            Arrival light = light_at(source, at.position, bsdf.transmits() ? lit_side(source, at) : at.smooth_normal);
            if (takes_ambient_occlusion(source)) light.color *= unoccluded;
            const Vec3 reflected = bsdf.direct(in.watch("L", light.direction), source.radius);
            direct = fma(in.watch("S·C", light.color), reflected, direct);
            if (coat) coat->add_light(light, source.radius);
        }
        in.watch("direct", direct);

        auto [indirect, transmittance] = bsdf.indirect(cubemap, at.position);
        Vec3 light = fma(in.watch("indirect", indirect), ambient_occlusion, direct);
        light += in.watch("emission", emission);
        if (coat) {
            const Float share = in.watch("clearcoat", coat->share());
            light = mix(light, coat->reflected(cubemap, at.position, ambient_occlusion), share);
            transmittance *= 1 - share;
        }
        if (!Layered || !transmission.used()) return alone({light, base.alpha()});
        const Vec4 behind = in.watch("grabbed", bsdf.behind(draw, cubemap));
        return see_through({light, base.alpha()}, in.watch("transmittance", transmittance), behind, draw);
    }

    TESSERA_INLINE static Composite alone(const Vec4& color) { return {.own = color, .picture = Vec4(0), .weight = 0}; }

    /// The normal of the side that a light falls on, which is where to look for its shadow.
    TESSERA_INLINE static Vec3 lit_side(const LightSource& source, const SurfacePoint& at) {
        const Vec3 to_light = fma(at.position, -source.place.w, Vec3(vec3(source.place)));
        return select(dot(to_light, at.smooth_normal) < 0, -at.smooth_normal, at.smooth_normal);
    }

    /// own + transmittance · behind. A composite is a mix, so the sum is written as one, in which a highlight hides as
    /// much of a transparent background as it is bright.
    TESSERA_INLINE static Composite see_through(const Vec4& own, const Vec3& transmittance, const Vec4& behind,
                                                const Draw& draw) {
        if (draw.picture == nullptr) return alone({fma(transmittance, behind.rgb(), own.rgb()), own.alpha()});
        const Float weight =
            clamp(min(max_channel(transmittance), 1 - max_channel(own.rgb()) * draw.view.exposure), 1e-3F, 0.999F);
        const Float hidden = 1 - (1 - behind.alpha()) * saturate(dot(transmittance, vec3(1.0F / 3)) / weight);
        return {{own.rgb() / (1 - weight), own.alpha()}, {behind.rgb() * transmittance / weight, hidden}, weight};
    }

    /// What glass lets through of a light that stands where the eye does. A volume counts once, where the light
    /// enters it, and it also bends light away from its rim.
    [[nodiscard]] TESSERA_INLINE Vec3 shadow_tint(const MapReader& read, const Draw& draw, const Vec4& base) const {
        const MaterialInputs material = inputs(read, base.rgb());
        const Float cosine = abs(dot(normalize(read.in->normal_world), draw.to_eye(read.in.position_world)));
        const Float share = material.transmission * (1 - material.metallic) *
                            (1 - max_channel(material.dielectric.at(schlick_weight(cosine))));
        const Vec3 tint = base.rgb() * Volume(transmission, read, draw.placement).attenuation * share;
        return transmission.has_volume() ? select(read.in.front_facing, tint * sqrt(cosine), Vec3(1)) : tint;
    }
};

TESSERA_EFFECT(Pbr, "pbr", "glTF's physically based material, lit by the lights and the sky");

}  // namespace tessera::effects
