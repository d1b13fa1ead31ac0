#pragma once

#include <tessera/shader/pbr/anisotropy.hpp>
#include <tessera/shader/pbr/clearcoat.hpp>
#include <tessera/shader/pbr/diffuse_transmission.hpp>
#include <tessera/shader/pbr/iridescence.hpp>
#include <tessera/shader/pbr/sheen.hpp>
#include <tessera/shader/pbr/transmission.hpp>

namespace tessera::inline TESSERA_ISA {

/// What the core maps and factors give at one point.
struct MaterialInputs {
    Vec3 base_color;
    Float metallic;
    Float roughness;
    Fresnel dielectric;  ///< The specular reflectance of the part that is not metal.
    Float transmission;
};

/// The parameters of glTF's material, and its vertex stage.
struct PbrMaterial : Surface {
    Rgba base_color_factor{1, 1, 1, 1};
    float metallic_factor = 1;
    float roughness_factor = 1;
    float normal_scale = 1;
    float occlusion_strength = 1;
    Rgb emissive_factor{0, 0, 0};
    float emissive_strength = 1;
    float ior = 1.5F;
    float specular_factor = 1;
    Rgb specular_color_factor{1, 1, 1};
    bool specular_glossiness = false;
    float glossiness_factor = 1;
    bool unlit = false;
    Cubemap cubemap;

    Map<Texture> base_color_map, emissive_map, specular_color_map;
    Map<DataTexture> metallic_roughness_map, normal_texture, occlusion_map, specular_map;

    AnisotropyParameters anisotropy;
    IridescenceParameters iridescence;
    DiffuseTransmissionParameters diffuse_transmission;
    TransmissionParameters transmission;
    SheenParameters sheen;
    ClearcoatParameters clearcoat;

    void parameters(Parameters& p) {
        p("base_color_factor", base_color_factor, "Colour and alpha. It multiplies `color`");
        p("metallic_factor", metallic_factor, {0, 1}, "0 for plastic, wood or stone, 1 for metal").within(0, 1);
        p("roughness_factor", roughness_factor, {0, 1}, "0 for a mirror, 1 for a matt surface").within(0, 1);
        p("normal_scale", normal_scale, {0, 2}, "Steepness of the normal map");
        p("occlusion_strength", occlusion_strength, {0, 1}, "How much the occlusion map counts").within(0, 1);
        p("emissive_factor", emissive_factor, "Light that the surface gives off");
        p("emissive_strength", emissive_strength, {0, 10}, "Multiplies that light").at_least(0);
        p("ior", ior, {1, 2.5}, "Index of refraction, which gives a non-metal's f0").at_least(0);
        p("specular_factor", specular_factor, {0, 1}, "Strength of a non-metal's reflection").within(0, 1);
        p("specular_color_factor", specular_color_factor, "Its colour at normal incidence");
        p("specular_glossiness", specular_glossiness, "Takes the specular colour as the whole f0");
        p("glossiness_factor", glossiness_factor, "1 − roughness, under `specular_glossiness`").within(0, 1);
        p("unlit", unlit, "Shows the base colour and the emission alone");
        p("cubemap", cubemap, "The surroundings, which light the surface").prefiltered();
        Surface::parameters(p);
        base_color_map.parameters(p, "base_color", "Multiplies the colour, as `texture` does");
        metallic_roughness_map.parameters(p, "metallic_roughness", "Green multiplies roughness, and blue metallic");
        normal_texture.parameters(p, "normal", "Takes the place of `normal_map`");
        occlusion_map.parameters(p, "occlusion", "Red is the ambient occlusion: the share of the surroundings let in");
        emissive_map.parameters(p, "emissive", "Multiplies the light given off");
        specular_map.parameters(p, "specular", "Alpha multiplies `specular_factor`");
        specular_color_map.parameters(p, "specular_color", "Multiplies the specular colour, and alpha the glossiness");
        clearcoat.parameters(p);
        sheen.parameters(p);
        anisotropy.parameters(p);
        iridescence.parameters(p);
        transmission.parameters(p);
        diffuse_transmission.parameters(p);
    }

    [[nodiscard]] bool has_layers() const {
        return anisotropy.used() || iridescence.used() || diffuse_transmission.used() || transmission.used() ||
               sheen.used() || clearcoat.used();
    }

    using Varyings = PbrVaryings;
    using Input = Fragment<Varyings>;

    [[nodiscard]] Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const bool tangents = normal_map || normal_texture.texture || clearcoat.normal_map.texture || anisotropy.used();
        return {
            .position_world = draw.to_world(in.position),
            .varyings = {.normal_world = draw.normal_to_world(in.normal),
                         .tangent_world = tangents ? draw.tangent_to_world(in.tangent) : Vec4(0),
                         .uv = in.uv,
                         .second_uv = in.second_uv,
                         .color = in.color},
        };
    }

    /// KHR_materials_ior gives the dielectric's f0, and KHR_materials_specular scales it.
    [[nodiscard]] TESSERA_INLINE MaterialInputs inputs(const MapReader& read, const Vec3& base_color) const {
        const Vec4 tint = read(specular_color_map) * vec4(specular_color_factor, 1);
        if (specular_glossiness)
            return {base_color, 0, 1 - glossiness_factor * tint.alpha(), {saturate(tint.rgb()), 1}, 0};

        const Vec4 texel = read(metallic_roughness_map);
        const Float specular = saturate(specular_factor * read(specular_map).alpha());
        return {
            .base_color = base_color,
            .metallic = read.in.watch("metallic", saturate(metallic_factor * texel.z)),
            .roughness = read.in.watch("roughness", saturate(roughness_factor * texel.y)),
            .dielectric = {.f0 = saturate(tint.rgb() * f0_between(1.0F, ior)) * specular, .f90 = specular},
            .transmission = transmission.used() ? saturate(transmission.factor * read(transmission.map).x) : Float(0),
        };
    }
};

}  // namespace tessera::inline TESSERA_ISA
