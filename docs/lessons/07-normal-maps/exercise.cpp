#include <tessera/shader.hpp>

using namespace tessera;

/// Takes the map's vector for a normal in world space. Carry it there through the tangent frame.
struct Bumpy : Surface {
    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec3 t = in.watch("t", 2 * sample(normal_map, in.footprint(&Varyings::uv)).rgb() - 1);
        const Vec3 smooth = normalize(in->normal_world);
        const Vec3 normal = in.watch("N", normalize(t));

        const Arrival light = light_at(draw.view.lights[0], in.position_world, smooth);
        return {vec3(color) * (draw.view.ambient + light.color * max(dot(normal, light.direction), 0)), 1};
    }
};

TESSERA_EFFECT(Bumpy, "lambert", "Lambert for one light, with a normal map");
