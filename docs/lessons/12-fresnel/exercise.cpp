#include <tessera/shader.hpp>

using namespace tessera;

/// Schlick's approximation for one light and a two-sided surface. It has a fault.
struct Schlick : Surface {
    Cubemap cubemap;
    float scale = 0.5F;

    static RenderState state() { return {.cull = Cull::None}; }

    void parameters(Parameters& p) {
        p("scale", scale, {0, 1}, "Share that is reflected head-on");
        p("cubemap", cubemap, "The surroundings");
        Surface::parameters(p);
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec3 normal = normalize(in->normal_world);
        const Vec3 to_eye = draw.to_eye(in.position_world);
        const Float facing = in.watch("v·n", dot(to_eye, normal));
        const Float fresnel = in.watch("Fresnel", scale + (1 - scale) * pow(1 - saturate(facing), 5));

        const Arrival light = light_at(draw.view.lights[0], in.position_world, normal);
        const Vec3 wrapped = vec3(color) * light.color * (dot(normal, light.direction) / 2 + 0.5F);
        const Vec3 reflected = sample(cubemap, reflect(-to_eye, normal));
        return {vec3(color) * draw.view.ambient + mix(wrapped, reflected, fresnel), 1};
    }
};

TESSERA_EFFECT(Schlick, "fresnel", "Matt head-on, and a mirror at a glance");
