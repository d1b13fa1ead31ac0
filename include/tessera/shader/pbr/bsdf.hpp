#pragma once

#include <optional>

#include <tessera/shader/pbr/material.hpp>

namespace tessera::inline TESSERA_ISA {

/// Stands in for a `std::optional` that is known to stay empty.
template <class Layer>
struct AbsentLayer {
    constexpr explicit operator bool() const { return false; }
    Layer* operator->() const { __builtin_unreachable(); }
    const Layer& operator*() const { __builtin_unreachable(); }
};

template <class Layer, bool Layered>
using OptionalLayer = std::conditional_t<Layered, std::optional<Layer>, AbsentLayer<Layer>>;

/// glTF's material at one point, up to and including the sheen. A layer that the material does not use is never built,
/// and costs one branch that all lanes take alike. Without `Layered` it costs nothing.
template <bool Layered = true>
class Bsdf {
public:
    TESSERA_INLINE Bsdf(const PbrMaterial& material, const MapReader& read, const Draw& draw, const SurfacePoint& at,
                        const MaterialInputs& inputs)
        : in_(read.in),
          inputs_(inputs),
          specular_(at.normal, at.to_eye, inputs.roughness),
          fresnel_{mix(inputs.dielectric.f0, inputs.base_color, inputs.metallic),
                   mix(inputs.dielectric.f90, 1, inputs.metallic)},
          diffuse_color_(inputs.base_color * (1 - inputs.metallic) * (1 - inputs.transmission)) {
        if constexpr (Layered) add_layers(material, read, draw);
    }
    Bsdf(const Bsdf&) = delete;  // The layers refer to the specular lobe.
    Bsdf& operator=(const Bsdf&) = delete;

    /// Whether a light behind the surface counts.
    [[nodiscard]] TESSERA_INLINE bool transmits() const { return glass_ || translucency_; }

    /// π · BSDF · |N·L|, for a light as in `MicrofacetBrdf::highlight`.
    [[nodiscard]] TESSERA_INLINE Vec3 direct(const Vec3& to_light, float radius) const {
        const Highlight highlight =
            anisotropy_ ? anisotropy_->highlight(to_light, radius) : specular_.highlight(to_light, radius);
        Vec3 reflectance = fresnel_.at(highlight.fresnel_weight);
        if (film_) reflectance = mix(reflectance, film_->reflectance, film_->strength);
        in_.watch("F", reflectance);
        const Vec3 specular = reflectance * in_.watch("π·D·V·n·l", highlight.strength);
        const Float n_dot_l = in_.watch("n·l", dot(specular_.normal, to_light));
        Vec3 sum = fma(diffuse_color_, entering_at(highlight.fresnel_weight) * max(n_dot_l, 0), specular);
        if (transmits()) sum += from_behind(to_light, radius, n_dot_l);
        return sheen_ ? sheen_->over(sum, to_light) : sum;
    }

    struct Indirect {
        Vec3 light;          ///< Of the surroundings, before any ambient occlusion.
        Vec3 transmittance;  ///< The share of what lies behind the surface that shows through it.
    };

    [[nodiscard]] TESSERA_INLINE Indirect indirect(const Cubemap& cubemap, const Vec3& position) const {
        const SpecularIbl ibl(cubemap, specular_);
        const Vec3 dielectric_specular = ibl.total_scattering(inputs_.dielectric);
        const Vec3 metal_specular = ibl.total_scattering({saturate(inputs_.base_color), 1});
        Vec3 single_scattering = ibl.single_scattering(fresnel_);
        Vec3 multiple_scattering = mix(dielectric_specular, metal_specular, inputs_.metallic) - single_scattering;
        if (film_) {
            single_scattering = mix(single_scattering, film_->reflectance, film_->strength);
            multiple_scattering *= 1 - film_->strength;
        }
        const Float entering = entering_past(max_channel(dielectric_specular));
        const Vec3 radiance =
            in_.watch("radiance", ibl.radiance(position, anisotropy_ ? anisotropy_->bent_normal() : specular_.normal));

        // Light that has bounced among the microfacets has lost its direction, so it is lit as the diffuse lobe is.
        Vec3 light = single_scattering * radiance + fma(diffuse_color_, entering, multiple_scattering) *
                                                        in_.watch("irradiance", irradiance(cubemap, specular_.normal));
        if (translucency_) light = fma(*translucency_ * entering, irradiance(cubemap, -specular_.normal), light);
        const Vec3 transmittance = glass_ ? glass_->color * entering : Vec3(0);
        if (!sheen_) return {light, transmittance};
        return {fma(light, sheen_->base_scaling(), sheen_->reflected(cubemap)), transmittance * sheen_->base_scaling()};
    }

    /// For glass: see `Transmission::behind`.
    [[nodiscard]] TESSERA_INLINE Vec4 behind(const Draw& draw, const Cubemap& cubemap) const {
        return glass_->lobe.behind(in_, draw, cubemap, glass_->path);
    }

private:
    struct Glass {
        Transmission lobe;
        Float path;
        Vec3 color;
    };

    TESSERA_INLINE void add_layers(const PbrMaterial& material, const MapReader& read, const Draw& draw) {
        if (material.anisotropy.used()) anisotropy_.emplace(material.anisotropy, read, specular_);
        if (material.sheen.used()) sheen_.emplace(material.sheen, read, specular_);
        if (material.iridescence.used()) {
            film_.emplace(material.iridescence, read, inputs_.dielectric.f0, inputs_.base_color, inputs_.metallic,
                          specular_.n_dot_v);
        }
        if (!material.transmission.used() && !material.diffuse_transmission.used()) return;

        const Volume volume(material.transmission, read, draw.placement);
        const Vec3 passing = volume.attenuation * (1 - inputs_.metallic);
        if (material.transmission.used()) {
            glass_.emplace(Glass{Transmission(material.transmission, specular_, material.ior), volume.path,
                                 inputs_.base_color * passing * inputs_.transmission});
        }
        if (material.diffuse_transmission.used()) {
            const DiffuseTransmission leaf(material.diffuse_transmission, read);
            diffuse_color_ *= 1 - leaf.share;
            translucency_ = leaf.color * passing * (leaf.share * (1 - inputs_.transmission));
        }
    }

    /// The share of the light that gets past the dielectric specular layer, which reflects `reflected` of it. The
    /// largest channel counts for all, so that a coloured reflection leaves no tint of the opposite colour.
    [[nodiscard]] TESSERA_INLINE Float entering_past(Float reflected) const {
        return 1 - (film_ ? mix(reflected, film_->dielectric_share, film_->strength) : reflected);
    }

    [[nodiscard]] TESSERA_INLINE Float entering_at(Float fresnel_weight) const {
        return entering_past(mix(max_channel(inputs_.dielectric.f0), inputs_.dielectric.f90, fresnel_weight));
    }

    /// The half vector of a BTDF is that of the light's mirror image in the surface.
    [[nodiscard]] TESSERA_INLINE Vec3 from_behind(const Vec3& to_light, float radius, Float n_dot_l) const {
        Vec3 passing = translucency_ ? *translucency_ * max(-n_dot_l, 0) : Vec3(0);
        if (glass_) passing = fma(glass_->color, glass_->lobe.strength(to_light, radius), passing);
        const Vec3 halfway = normalize(reflect(to_light, specular_.normal) + specular_.to_eye);
        return passing * entering_at(schlick_weight(dot(specular_.to_eye, halfway)));
    }

    const PbrMaterial::Input& in_;
    const MaterialInputs& inputs_;
    MicrofacetBrdf specular_;
    Fresnel fresnel_;  ///< Of the blend of dielectric and metal.
    Vec3 diffuse_color_;
    OptionalLayer<Anisotropy, Layered> anisotropy_;
    OptionalLayer<Iridescence, Layered> film_;
    OptionalLayer<Sheen, Layered> sheen_;
    OptionalLayer<Glass, Layered> glass_;
    OptionalLayer<Vec3, Layered> translucency_;  ///< The colour of the diffuse BTDF.
};

}  // namespace tessera::inline TESSERA_ISA
