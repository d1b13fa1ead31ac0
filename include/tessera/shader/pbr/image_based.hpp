#pragma once

#include <tessera/image/prefilter.hpp>
#include <tessera/shader/pbr/microfacet.hpp>
#include <tessera/shader/sampler.hpp>

// Image-based lighting (IBL) by the split sum (Karis 2013): the prefiltered radiance, times the lobe's directional
// albedo from the DFG table. Each cubemap here must come from a parameter that is declared `prefiltered()`.

namespace tessera::inline TESSERA_ISA {

/// The mean radiance over a lobe around `ray`. `along` and `aside` are the lobe's mean extents, which are all that a
/// gradient needs of it.
TESSERA_INLINE Vec3 prefiltered_radiance(const CubeTexels& cube, const Vec3& ray, Float roughness, Float along,
                                         Float aside) {
    if (cube.faces == nullptr) {
        // A gradient is a sum of 1, y and |y|. Blurring scales y, and rounds the point of |y| towards a parabola.
        const Float y = normalize(ray).y;
        const Float size = mix(sqrt(mix(aside * aside, along * along, y * y)), mix(aside, along, y * y), roughness);
        const vec3 slope = (cube.zenith - cube.ground) / 2.0F;
        const vec3 bend = (cube.zenith + cube.ground) / 2.0F - cube.horizon;
        return fma(slope, y * along, fma(bend, size, cube.horizon));
    }
    const Float level = fma(sqrt(roughness), prefiltered::levels_per_root, -prefiltered::levels_before_first);
    const Vec3 way = cube.faces_from_world ? *cube.faces_from_world * ray : ray;
    const Vec3 rough = tuned::sample_cube_level(*cube.prefiltered, passed(way), level);
    if (!any(level < 0)) return rough;
    return select(level < 0, mix(rough, tuned::sample_cube(*cube.faces, passed(way)), saturate(-level)), rough);
}

/// The irradiance over π: what a white Lambertian surface shows.
TESSERA_INLINE Vec3 irradiance(const Cubemap& cubemap, const Vec3& normal) {
    return prefiltered_radiance(*cubemap.texels, normal, 1, 2.0F / 3, 4 / (3 * pi));
}

/// What a specular lobe reflects of light from all around.
class SpecularIbl {
public:
    TESSERA_INLINE SpecularIbl(const Cubemap& cubemap, const MicrofacetBrdf& brdf)
        : cubemap_(cubemap), brdf_(brdf), dfg_(tuned::sample_level(*cubemap.texels->ggx_table, table_place(brdf), 0)) {}

    /// Around the ray that `normal` reflects. A wide lobe leans from it to the normal.
    [[nodiscard]] TESSERA_INLINE Vec3 radiance(const Vec3& position, const Vec3& normal) const {
        const Vec3 ray = mix(reflect(-brdf_.to_eye, normal), normal, brdf_.alpha);
        return radiance_along(box_project(cubemap_, position, ray));
    }

    [[nodiscard]] TESSERA_INLINE Vec3 radiance_along(const Vec3& ray) const {
        return prefiltered_radiance(*cubemap_.texels, ray, brdf_.roughness, dfg_.z, dfg_.w);
    }

    /// The directional albedo of single scattering: light that leaves after one bounce.
    [[nodiscard]] TESSERA_INLINE Vec3 single_scattering(const Fresnel& fresnel) const {
        return fma(fresnel.f0, dfg_.x - dfg_.y, Vec3(fresnel.f90 * dfg_.y));
    }

    /// With multiple scattering: what one bounce loses among the microfacets bounces again, which sums as a geometric
    /// series (Fdez-Agüera 2019, "A multiple-scattering microfacet model for real-time image-based lighting").
    [[nodiscard]] TESSERA_INLINE Vec3 total_scattering(const Fresnel& fresnel) const {
        constexpr float mean_schlick_weight = 1.0F / 21;
        return single_scattering(fresnel) / (1 - fresnel.at(mean_schlick_weight) * (1 - dfg_.x));
    }

private:
    TESSERA_INLINE static Vec2 table_place(const MicrofacetBrdf& brdf) {
        constexpr float side = prefiltered::table_side;
        return fma(Vec2(sqrt(brdf.n_dot_v), brdf.roughness), (side - 1) / side, Vec2(0.5F / side));
    }

    const Cubemap& cubemap_;
    const MicrofacetBrdf& brdf_;
    Vec4 dfg_;  ///< See `ggx_table`.
};

}  // namespace tessera::inline TESSERA_ISA
