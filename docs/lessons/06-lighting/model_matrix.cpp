#include <tessera/shader.hpp>

using namespace tessera;

/// Wrong on purpose: the normal is transformed as if it lay along the surface.
struct StretchedNormal : Surface {
    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        Projected<Varyings> out = Surface::vertex(in, draw);
        out.varyings.normal_world = normalize(mat3(draw.placement.world_from_local) * in.normal);
        return out;
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec3 normal = in.watch("N", normalize(in->normal_world));
        const Arrival light = light_at(draw.view.lights[0], in.position_world, normal);
        return {vec3(color) * (draw.view.ambient + light.color * max(dot(normal, light.direction), 0)), 1};
    }
};

TESSERA_EFFECT(StretchedNormal, "lambert", "Lambert with normals that follow the model matrix");
