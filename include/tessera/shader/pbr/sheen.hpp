#pragma once

#include <tessera/shader/pbr/image_based.hpp>
#include <tessera/shader/pbr/maps.hpp>

namespace tessera::inline TESSERA_ISA {

struct SheenParameters {
    Rgb color_factor{0, 0, 0};
    float roughness_factor = 0;
    Map<Texture> color_map;
    Map<DataTexture> roughness_map;

    [[nodiscard]] bool used() const { return color_factor != vec3(0); }

    void parameters(Parameters& p) const {
        p("sheen_color_factor", color_factor, "Colour of a layer of fibres, as on velvet");
        p("sheen_roughness_factor", roughness_factor, {0, 1}, "Spreads the sheen in from the outline").within(0, 1);
        color_map.parameters(p, "sheen_color", "Multiplies the sheen's colour");
        roughness_map.parameters(p, "sheen_roughness", "Alpha multiplies the sheen's roughness");
    }
};

/// The "Charlie" BRDF of Conty Estevez and Kulla 2017, "Production friendly microfacet sheen BRDF", with the constants
/// that KHR_materials_sheen gives.
class CharlieBrdf {
public:
    TESSERA_INLINE CharlieBrdf(Float roughness, Float n_dot_v)
        : alpha_(max(roughness * roughness, 1e-4F)),
          smoothness_((1 - alpha_) * (1 - alpha_)),
          fit_at_half_(fit(0.5F)),
          n_dot_v_(n_dot_v),
          masking_(1 + lambda(n_dot_v)) {}

    /// π · D · V · N·L
    [[nodiscard]] TESSERA_INLINE Float strength(Float n_dot_l, Float n_dot_h) const {
        const Float distribution = (1 + 0.5F / alpha_) * pow(1 - n_dot_h * n_dot_h, 0.5F / alpha_);
        const Float visibility = min(1 / (4 * n_dot_v_ * (masking_ + lambda(saturate(n_dot_l)))), n_dot_l);
        return select(n_dot_l > 0, distribution * visibility, 0);
    }

private:
    [[nodiscard]] TESSERA_INLINE Float fit(Float x) const {
        const auto term = [&](float rough, float smooth) { return mix(rough, smooth, smoothness_); };
        return term(21.5473F, 25.3245F) / fma(term(3.82987F, 3.32435F), pow(x, term(0.19823F, 0.16801F)), 1) +
               fma(term(-1.97760F, -1.27393F), x, term(-4.32054F, -4.85967F));
    }

    /// Smith's Λ.
    [[nodiscard]] TESSERA_INLINE Float lambda(Float cosine) const {
        const Float nearer_end = fit(min(cosine, 1 - cosine));
        return exp(select(cosine < 0.5F, nearer_end, 2 * fit_at_half_ - nearer_end));
    }

    Float alpha_;
    Float smoothness_;
    Float fit_at_half_;
    Float n_dot_v_;
    Float masking_;
};

namespace tuned {

/// E, the directional albedo of `CharlieBrdf`, from a table. Both arguments are within [0, 1].
TESSERA_PURE Float sheen_albedo(const Float& cosine, const Float& roughness);

}  // namespace tuned

/// KHR_materials_sheen: fibres that stand on the base, and keep from it the light that they reflect.
///
///     colour = sheen colour · D · V + base · (1 − max(sheen colour) · max(E(N·V), E(N·L)))
class Sheen {
public:
    TESSERA_INLINE Sheen(const SheenParameters& of, const MapReader& read, const MicrofacetBrdf& base)
        : base_(base),
          color_(saturate(read(of.color_map).rgb() * of.color_factor)),
          roughness_(saturate(of.roughness_factor * read(of.roughness_map).alpha())),
          albedo_(tuned::sheen_albedo(passed(base.n_dot_v), passed(roughness_))),
          brdf_(roughness_, base.n_dot_v) {}

    /// What is left for the base of light from all around.
    [[nodiscard]] TESSERA_INLINE Float base_scaling() const { return 1 - max_channel(color_) * albedo_; }

    /// `beneath` is what the base makes of a light of intensity 1.
    [[nodiscard]] TESSERA_INLINE Vec3 over(const Vec3& beneath, const Vec3& to_light) const {
        const Float n_dot_l = dot(base_.normal, to_light);
        const Float albedo = max(albedo_, tuned::sheen_albedo(saturate(n_dot_l), passed(roughness_)));
        const Float strength = brdf_.strength(n_dot_l, dot(base_.normal, normalize(to_light + base_.to_eye)));
        return fma(color_, strength, beneath * (1 - max_channel(color_) * albedo));
    }

    /// The lobe is as wide as the cosine's, and leans to the eye, since fibres scatter light back.
    [[nodiscard]] TESSERA_INLINE Vec3 reflected(const Cubemap& cubemap) const {
        return irradiance(cubemap, base_.normal + base_.to_eye) * color_ * albedo_;
    }

private:
    const MicrofacetBrdf& base_;
    Vec3 color_;
    Float roughness_;
    Float albedo_;
    CharlieBrdf brdf_;
};

}  // namespace tessera::inline TESSERA_ISA
