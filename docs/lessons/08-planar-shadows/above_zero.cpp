#include <tessera/shader.hpp>

#include "level_shadow.hpp"

using namespace tessera;

/// Wrong on purpose: the point slides by its height above y = 0, and is then put on the plane.
struct AboveZero : LevelShadow {
    Projected<NoVaryings> vertex(const Vertex& in, const Draw& draw) const {
        const vec3 to_light(draw.view.lights[0].place);
        const Vec3 point = draw.to_world(in.position);
        const Float height = point.y + static_cast<float>(draw.view.origin.y);
        const Vec3 slid = point - to_light * (height / to_light.y);
        return {.position_world = Vec3(slid.x, ground(), slid.z)};
    }
};

TESSERA_EFFECT(AboveZero, "planar_shadow", "A shadow that takes the ground to be at zero");
