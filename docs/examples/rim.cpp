#include <tessera/shader.hpp>

using namespace tessera;

/// A glow where the surface turns away from the eye.
///
///     colour = mix(color, glow, (1 − n·v) ^ sharpness)
struct Rim {
    Rgb color{0.02F, 0.03F, 0.08F};
    Rgb glow{1, 0.5F, 0.1F};
    float sharpness = 2;

    void parameters(Parameters& p) {
        p("color", color, "Colour where the surface faces the eye");
        p("glow", glow, "Colour at the outline");
        p("sharpness", sharpness, {1, 8}, "Thinness of the glow").positive();
    }

    struct Varyings {
        Vec3 normal;
    };

    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        return {.position_world = draw.to_world(in.position), .varyings = {.normal = draw.normal_to_world(in.normal)}};
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Float facing = in.watch("n·v", dot(normalize(in->normal), draw.to_eye(in.position_world)));
        const Float rim = in.watch("rim", pow(1 - facing, sharpness));
        return {mix(color, glow, rim), 1};
    }
};

TESSERA_EFFECT(Rim, "rim", "A glowing outline");
