#include <tessera/shader.hpp>

using namespace tessera;

/// Blinn-Phong for one light, written out. It has a fault.
struct Glossy : Surface {
    float gloss = 20;

    void parameters(Parameters& p) {
        p("gloss", gloss, {8, 256}, "Tightness of the highlight");
        Surface::parameters(p);
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec3 normal = normalize(in->normal_world);
        const Arrival light = light_at(draw.view.lights[0], in.position_world, normal);
        const Vec3 halfway = normalize(light.direction + draw.to_eye(in.position_world));

        const Float cosine = in.watch("n·l", dot(normal, light.direction));
        const Vec3 matt = in.watch("matt", vec3(color) * (draw.view.ambient + light.color * max(cosine, 0)));
        const Vec3 shine = light.color * select(cosine > 0, pow(dot(normal, halfway), gloss), 0);
        in.watch("shine", shine);
        return {matt, 1};
    }
};

TESSERA_EFFECT(Glossy, "blinn_phong", "A matt surface with a highlight");
