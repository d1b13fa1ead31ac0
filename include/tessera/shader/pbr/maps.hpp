#pragma once

#include <deque>
#include <string>

#include <tessera/shader/surface.hpp>

namespace tessera::inline TESSERA_ISA {

/// One of glTF's textures, with the coordinates that it is read at (KHR_texture_transform).
template <class Image>
struct Map : UvTransform {
    Image texture;
    int tex_coord = 0;

    void parameters(Parameters& p, const std::string& name, std::string_view help) const {
        static std::deque<std::string> names;  // A parameter only refers to its name.
        const auto key = [&](const char* ending) -> std::string_view { return names.emplace_back(name + ending); };
        p(key("_texture"), texture, help);
        p(key("_tex_coord"), tex_coord, "Its set of texture coordinates").one_of({0, 1});
        p(key("_uv_scale"), scale, "Its coordinates are scaled by this,");
        p(key("_uv_rotation"), rotation, "then turned by these degrees,");
        p(key("_uv_offset"), offset, "then shifted by this");
    }
};

struct PbrVaryings {
    Vec3 normal_world;
    Vec4 tangent_world;
    Vec2 uv;
    Vec2 second_uv;
    Vec4 color;
};

/// Reads a material's maps at one fragment.
struct MapReader {
    const Fragment<PbrVaryings>& in;
    vec2 tiling;  ///< These two move all maps alike.
    vec2 shift;

    /// White where there is no map.
    template <class Image>
    [[nodiscard]] TESSERA_INLINE Vec4 operator()(const Map<Image>& map) const {
        if (!map.texture) return Vec4(1);
        const auto at = [&](Vec2 PbrVaryings::*uv) __attribute__((always_inline)) {
            if (in.watched()) in.watch("mip level", in.tiled_mip_level(map.texture, uv, tiling, shift, &map));
            return in.sample_tiled(map.texture, uv, tiling, shift, &map);
        };
        return map.tex_coord == 0 ? at(&PbrVaryings::uv) : at(&PbrVaryings::second_uv);
    }

    /// A direction in tangent space as a unit vector of the world, turned round on a back face.
    [[nodiscard]] TESSERA_INLINE Vec3 from_tangent_space(const Vec3& direction) const {
        const Vec3 smooth = normalize(in->normal_world);
        const Vec4 along = in.late(&PbrVaryings::tangent_world);
        const Vec3 tangent = normalize(along.xyz());
        const Vec3 bitangent = cross(smooth, tangent) * along.w;
        return normalize(fma(tangent, direction.x, fma(bitangent, direction.y, smooth * direction.z))) *
               select(in.front_facing, 1, -1);
    }

    /// The mapped normal, from a texel of a normal map.
    [[nodiscard]] TESSERA_INLINE Vec3 mapped_normal(const Vec3& texel, float normal_scale) const {
        return from_tangent_space((2 * texel - 1) * vec3(normal_scale, normal_scale, 1));
    }
};

}  // namespace tessera::inline TESSERA_ISA
