#pragma once

#include <tessera/shader/pbr/image_based.hpp>
#include <tessera/shader/pbr/maps.hpp>

namespace tessera::inline TESSERA_ISA {

struct TransmissionParameters {
    float factor = 0;
    float thickness_factor = 0;
    Rgb attenuation_color{1, 1, 1};
    float attenuation_distance = 0;
    float dispersion = 0;
    Label grab;
    Map<DataTexture> map, thickness_map;

    [[nodiscard]] bool used() const { return factor > 0; }
    [[nodiscard]] bool has_volume() const { return thickness_factor > 0; }

    void parameters(Parameters& p) const {
        p("transmission_factor", factor, {0, 1}, "Share of the light that passes through").within(0, 1);
        p("thickness_factor", thickness_factor, {0, 2}, "Path within the glass, in the mesh's units").at_least(0);
        p("attenuation_color", attenuation_color, "What white becomes within the glass");
        p("attenuation_distance", attenuation_distance, "Over this distance. 0 is endless").at_least(0);
        p("dispersion", dispersion, {0, 5}, "Splits colours in thick glass: 20 over the Abbe number").at_least(0);
        p("grab", grab, "Name of a grab to share. Without one, each object takes its own");
        map.parameters(p, "transmission", "Red multiplies `transmission_factor`");
        thickness_map.parameters(p, "thickness", "Green multiplies `thickness_factor`");
    }
};

/// KHR_materials_volume: the medium under the surface.
struct Volume {
    Float path;           ///< In the world's units.
    Vec3 attenuation{1};  ///< Beer's law: colour ^ (path / distance).

    TESSERA_INLINE Volume(const TransmissionParameters& of, const MapReader& read, const Placement& placement)
        : path(read(of.thickness_map).y * (of.thickness_factor * mean_scale(placement.world_from_local))) {
        if (of.attenuation_distance > 0)
            attenuation = pow(max(Vec3(of.attenuation_color), 1e-6F), path / of.attenuation_distance);
    }

    static float mean_scale(const mat4x3& m) { return (glm::length(m[0]) + glm::length(m[1]) + glm::length(m[2])) / 3; }
};

/// KHR_materials_transmission: a microfacet BTDF, which shows the lights behind the surface and a grab of the frame.
class Transmission {
public:
    /// An `ior` below 1 stands for an infinite one.
    TESSERA_INLINE Transmission(const TransmissionParameters& of, const MicrofacetBrdf& base, float ior)
        : of_(of),
          ior_(ior < 1 ? 1e6F : ior),
          to_eye_(base.to_eye),
          // An index of 1 bends no light, so its roughness blurs nothing.
          btdf_(base.normal, -passing_ray(base.normal, ior_), base.roughness * sqrt(saturate(2 * ior_ - 2))) {}

    /// How far away things lie is not known, so the blur is a share of the picture's height. GGX's long tail makes it
    /// grow faster than α.
    template <class Value>
    TESSERA_INLINE static Value blur(Value roughness) {
        using std::fma;
        const Value alpha = roughness * roughness;
        return alpha * fma(alpha, Value(0.25F), Value(0.03F));
    }

    /// π · D · V · |N·L| of a light behind the surface, which is the highlight of its mirror image in front.
    [[nodiscard]] TESSERA_INLINE Float strength(const Vec3& to_light, float radius) const {
        return btdf_.highlight(reflect(to_light, btdf_.normal), radius).strength;
    }

    /// What lies behind the surface, at the end of a refracted ray of the length `path`. It is premultiplied.
    [[nodiscard]] TESSERA_INLINE Vec4 behind(const Fragment<PbrVaryings>& in, const Draw& draw, const Cubemap& cubemap,
                                             Float path) const {
        // KHR_materials_dispersion: red and blue each have an index of their own.
        const float spread = of_.has_volume() ? (ior_ - 1) * 0.025F * of_.dispersion : 0;
        Vec4 seen(0);
        for (int channel = 0; channel < (spread > 0 ? 3 : 1); ++channel) {
            const float ior = glm::max(ior_ + (channel == 0 ? 0 : channel == 1 ? -spread : spread), 1.0F);
            const Vec3 ray = passing_ray(btdf_.normal, ior);
            const Vec4 own = draw.picture != nullptr ? blurred(*draw.picture, exit_pixel(in, draw, ray * path))
                                                     : Vec4(SpecularIbl(cubemap, btdf_).radiance_along(ray), 1);
            if (channel == 0) seen = own;
            if (channel == 1) seen.x = own.x;
            if (channel == 2) seen.z = own.z;
        }
        return seen;
    }

private:
    /// The line of sight under the surface. A thin wall does not bend it.
    [[nodiscard]] TESSERA_INLINE Vec3 passing_ray(const Vec3& normal, float ior) const {
        return of_.has_volume() ? refract(-to_eye_, normal, 1 / ior) : -to_eye_;
    }

    /// Where the ray leaves the glass. What stands in front of the glass does not show in it.
    [[nodiscard]] TESSERA_INLINE Vec2 exit_pixel(const Fragment<PbrVaryings>& in, const Draw& draw,
                                                 const Vec3& path) const {
        if (!of_.has_volume()) return in.pixel;
        const Vec4 entry = draw.to_clip(in.position_world);
        const Vec4 exit = draw.to_clip(in.position_world + path);
        const Vec2 anywhere =
            fma(exit.xy() / exit.w - entry.xy() / entry.w, vec2(draw.view.size) * vec2(0.5, -0.5), in.pixel);
        // With MSAA, the entry may lie far outside a triangle that is seen edge-on.
        const Vec2 pixel = min(max(anywhere, in.pixel - draw.picture_reach), in.pixel + draw.picture_reach);
        return select(exit.w > 0 && depth_at(*draw.picture, pixel) <= entry.z / entry.w, pixel, in.pixel);
    }

    [[nodiscard]] TESSERA_INLINE Vec4 blurred(const Picture& picture, const Vec2& pixel) const {
        return sample_blurred(picture, pixel, blur(btdf_.roughness) * static_cast<float>(picture.size.y));
    }

    const TransmissionParameters& of_;
    float ior_;
    Vec3 to_eye_;
    MicrofacetBrdf btdf_;
};

}  // namespace tessera::inline TESSERA_ISA
