#pragma once

#include <tessera/shader/pbr/maps.hpp>
#include <tessera/shader/pbr/microfacet.hpp>

namespace tessera::inline TESSERA_ISA {

struct IridescenceParameters {
    float factor = 0;
    float ior = 1.3F;
    float thickness_minimum = 100;
    float thickness_maximum = 400;
    Map<DataTexture> map, thickness_map;

    [[nodiscard]] bool used() const { return factor > 0; }

    void parameters(Parameters& p) const {
        p("iridescence_factor", factor, {0, 1}, "Strength of a thin film, as on a soap bubble").within(0, 1);
        p("iridescence_ior", ior, {1, 2.5}, "The film's index of refraction").at_least(1);
        p("iridescence_thickness_minimum", thickness_minimum, {0, 1200}, "Nanometres, where its map is 0").at_least(0);
        p("iridescence_thickness_maximum", thickness_maximum, {0, 1200}, "Nanometres, at 1 or with no map").at_least(0);
        map.parameters(p, "iridescence", "Red multiplies `iridescence_factor`");
        thickness_map.parameters(p, "iridescence_thickness", "Green picks the film's thickness");
    }
};

namespace tuned {

/// The reflectance of a film `thickness` nanometres thick, on a base that alone would have `base_f0`.
TESSERA_PURE Vec3 thin_film_fresnel(float film_ior, const Float& thickness, const Vec3& base_f0, const Float& cosine);

}  // namespace tuned

/// KHR_materials_iridescence: interference in a thin film takes the place of Schlick's Fresnel term. It is found once,
/// at N·V, for the lights and the surroundings alike.
struct Iridescence {
    Float strength = 0;
    Vec3 reflectance{0};         ///< Of the blend of dielectric and metal.
    Float dielectric_share = 0;  ///< What the film keeps from the diffuse and transmitted light.

    TESSERA_INLINE Iridescence(const IridescenceParameters& of, const MapReader& read, const Vec3& dielectric_f0,
                               const Vec3& metal_f0, Float metallic, Float n_dot_v) {
        const Float thickness = mix(of.thickness_minimum, of.thickness_maximum, read(of.thickness_map).y);
        strength = select(thickness > 0, saturate(of.factor * read(of.map).x), 0);
        const auto film_on = [&](const Vec3& f0, Bool needed) {
            return any(needed)
                       ? select(needed,
                                tuned::thin_film_fresnel(of.ior, passed(thickness), passed(f0), passed(n_dot_v)),
                                Vec3(0))
                       : Vec3(0);
        };
        const Vec3 dielectric = film_on(dielectric_f0, metallic < 1);
        reflectance = mix(dielectric, film_on(metal_f0, metallic > 0), metallic);
        dielectric_share = max_channel(dielectric);
    }
};

}  // namespace tessera::inline TESSERA_ISA
