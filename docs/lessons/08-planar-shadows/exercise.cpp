#include <tessera/shader.hpp>

#include "level_shadow.hpp"

using namespace tessera;

/// The shadow of a distant light on a level plane. It has a fault.
struct SunShadow : LevelShadow {
    struct Varyings {
        Vec3 shift;
    };

    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const vec4 to_light = draw.view.lights[0].place;
        const Vec3 point = draw.to_world(in.position);
        const Float height = point.y - ground();
        const Vec3 shift = vec3(to_light.z, to_light.y, to_light.x) * (-height / to_light.y);
        return {.position_world = point + shift, .varyings = {.shift = shift}, .clip_distance = height};
    }
};

TESSERA_EFFECT(SunShadow, "planar_shadow", "The object flattened onto a level plane");
