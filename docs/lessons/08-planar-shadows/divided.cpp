#include <tessera/shader.hpp>

#include "level_shadow.hpp"

using namespace tessera;

/// Wrong on purpose: dividing here loses the sign of w, which tells what is higher than the lamp.
struct Divided : LevelShadow {
    Projected<NoVaryings> vertex(const Vertex& in, const Draw& draw) const {
        const vec4 lamp = draw.view.lights[0].place;
        const Vec4 point(draw.to_world(in.position), 1);
        const Vec4 flattened = point * dot(plane.equation, lamp) - lamp * dot(plane.equation, point);
        return {.position_world = flattened.xyz() / flattened.w};
    }
};

TESSERA_EFFECT(Divided, "planar_shadow", "A lamp's shadow, divided too early");
