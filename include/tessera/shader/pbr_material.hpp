#pragma once

#include <deque>
#include <string>

#include <tessera/shader/surface.hpp>

namespace tessera::inline TESSERA_ISA {

/// One of glTF's textures, with the coordinates that it is read at.
template <class Image>
struct Map {
    Image texture;
    int tex_coord = 0;
    vec2 offset{0, 0};
    vec2 scale{1, 1};
    float rotation = 0;

    void parameters(Parameters& p, const std::string& name, std::string_view help) const {
        static std::deque<std::string> names;  // A parameter only refers to its name.
        const auto key = [&](const char* ending) -> std::string_view { return names.emplace_back(name + ending); };
        p(key("_texture"), texture, help);
        p(key("_tex_coord"), tex_coord, "Its set of texture coordinates").one_of({0, 1});
        p(key("_uv_scale"), scale, "Its coordinates are scaled by this,");
        p(key("_uv_rotation"), rotation, "then turned by these degrees,");
        p(key("_uv_offset"), offset, "then shifted by this");
    }

    [[nodiscard]] TESSERA_INLINE Footprint transformed(const Footprint& plain) const {
        const Footprint scaled = plain * scale;
        if (rotation == 0) return scaled + offset;
        const Float sine = sin_turns(rotation / 360);
        const Float cosine = sin_turns(rotation / 360 + 0.25F);
        const auto turned = [&](const Vec2& a) { return Vec2(cosine * a.x + sine * a.y, cosine * a.y - sine * a.x); };
        return Footprint{turned(scaled.uv), turned(scaled.across), turned(scaled.down)} + offset;
    }
};

/// The parameters of glTF's material, and how its maps are read.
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
    float clearcoat_factor = 0;
    float clearcoat_roughness_factor = 0;
    float clearcoat_normal_scale = 1;
    float transmission_factor = 0;
    float thickness_factor = 0;
    Rgb attenuation_color{1, 1, 1};
    float attenuation_distance = 0;
    bool specular_glossiness = false;
    float glossiness_factor = 1;
    bool unlit = false;
    Cubemap cubemap;
    Label grab;

    Map<Texture> base_color_map, emissive_map, specular_color_map;
    Map<DataTexture> metallic_roughness_map, bump_map, occlusion_map, specular_map, transmission_map, thickness_map;
    Map<DataTexture> clearcoat_map, clearcoat_roughness_map, clearcoat_bump_map;

    void parameters(Parameters& p) {
        p("base_color_factor", base_color_factor, "Colour and alpha. It multiplies `color`");
        p("metallic_factor", metallic_factor, {0, 1}, "0 for plastic, wood or stone, 1 for metal").within(0, 1);
        p("roughness_factor", roughness_factor, {0, 1}, "0 for a mirror, 1 for a matt surface").within(0, 1);
        p("normal_scale", normal_scale, {0, 2}, "Steepness of the normal map");
        p("occlusion_strength", occlusion_strength, {0, 1}, "How much the occlusion map counts").within(0, 1);
        p("emissive_factor", emissive_factor, "Light that the surface gives off");
        p("emissive_strength", emissive_strength, {0, 10}, "Multiplies that light").at_least(0);
        p("ior", ior, {1, 2.5}, "Index of refraction, which decides how much a non-metal reflects").at_least(0);
        p("specular_factor", specular_factor, {0, 1}, "Strength of a non-metal's reflection").within(0, 1);
        p("specular_color_factor", specular_color_factor, "Its colour, seen straight on");
        p("clearcoat_factor", clearcoat_factor, {0, 1}, "Strength of a layer of varnish").within(0, 1);
        p("clearcoat_roughness_factor", clearcoat_roughness_factor, {0, 1}, "Roughness of the varnish").within(0, 1);
        p("clearcoat_normal_scale", clearcoat_normal_scale, "Steepness of the varnish's normal map");
        p("transmission_factor", transmission_factor, {0, 1}, "Share of the light that passes through").within(0, 1);
        p("thickness_factor", thickness_factor, {0, 2}, "Path within the glass, in the mesh's units").at_least(0);
        p("attenuation_color", attenuation_color, "What white becomes within the glass");
        p("attenuation_distance", attenuation_distance, "Over this distance. 0 is endless").at_least(0);
        p("specular_glossiness", specular_glossiness, "Takes the specular colour as the whole reflectance");
        p("glossiness_factor", glossiness_factor, "1 − roughness, under `specular_glossiness`").within(0, 1);
        p("unlit", unlit, "Shows the base colour and the emission alone");
        p("cubemap", cubemap, "The surroundings, which light the surface").prefiltered();
        p("grab", grab, "Name of a grab to share. Without one, each object takes its own");
        Surface::parameters(p);
        base_color_map.parameters(p, "base_color", "Multiplies the colour, as `texture` does");
        metallic_roughness_map.parameters(p, "metallic_roughness", "Green multiplies roughness, and blue metallic");
        bump_map.parameters(p, "normal", "Takes the place of `normal_map`");
        occlusion_map.parameters(p, "occlusion", "Red is the share of the surroundings that arrives");
        emissive_map.parameters(p, "emissive", "Multiplies the light given off");
        specular_map.parameters(p, "specular", "Alpha multiplies `specular_factor`");
        specular_color_map.parameters(p, "specular_color", "Multiplies the specular colour, and alpha the glossiness");
        clearcoat_map.parameters(p, "clearcoat", "Red multiplies `clearcoat_factor`");
        clearcoat_roughness_map.parameters(p, "clearcoat_roughness", "Green multiplies the varnish's roughness");
        clearcoat_bump_map.parameters(p, "clearcoat_normal", "The varnish's own normal map");
        transmission_map.parameters(p, "transmission", "Red multiplies `transmission_factor`");
        thickness_map.parameters(p, "thickness", "Green multiplies `thickness_factor`");
    }

    struct Varyings {
        Vec3 normal_world;
        Vec4 tangent_world;
        Vec2 uv;
        Vec2 second_uv;
        Vec4 color;
    };
    using Input = Fragment<Varyings>;

    [[nodiscard]] Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const bool bumpy = normal_map || bump_map.texture || clearcoat_bump_map.texture;
        return {
            .position_world = draw.to_world(in.position),
            .varyings = {.normal_world = draw.normal_to_world(in.normal),
                         .tangent_world = bumpy ? draw.tangent_to_world(in.tangent) : Vec4(0),
                         .uv = in.uv,
                         .second_uv = in.second_uv,
                         .color = in.color},
        };
    }

    /// White where there is no map. `tiling`, `offset` and `scroll` move all maps alike.
    template <class Image>
    [[nodiscard]] TESSERA_INLINE Vec4 read(const Map<Image>& map, const Input& in, const Draw& draw) const {
        if (!map.texture) return Vec4(1);
        const Footprint plain = map.tex_coord == 0 ? in.footprint(&Varyings::uv) : in.footprint(&Varyings::second_uv);
        const Footprint footprint = map.transformed(plain * tiling + (offset + scroll * draw.view.time));
        if (in.watched()) in.watch("mip level", mip_level(map.texture, footprint));
        return sample(map.texture, footprint);
    }

    /// The normal that a map gives, turned round on a back face.
    [[nodiscard]] TESSERA_INLINE static Vec3 bent_normal(const Vec4& texel, float steepness, const Input& in) {
        const Vec3 bump = (2 * texel.rgb() - 1) * vec3(steepness, steepness, 1);
        const Vec3 smooth = normalize(in->normal_world);
        const Vec4 along = in.late(&Varyings::tangent_world);
        const Vec3 tangent = normalize(along.xyz());
        const Vec3 bitangent = cross(smooth, tangent) * along.w;
        return normalize(fma(tangent, bump.x, fma(bitangent, bump.y, smooth * bump.z))) *
               select(in.front_facing, 1, -1);
    }
};

}  // namespace tessera::inline TESSERA_ISA
