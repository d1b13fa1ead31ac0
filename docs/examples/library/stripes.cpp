#include <tessera/shader.hpp>

using namespace tessera;

struct Stripes {
    float count = 4;
    void parameters(Parameters& p) { p("count", count, {1, 32}, "Stripes from end to end"); }

    struct Varyings {
        Float along;
    };
    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        return {.position_world = draw.to_world(in.position), .varyings = {.along = in.uv.x}};
    }
    Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        return {mix(Rgb(1, 0.3F, 0), Rgb(0, 0.4F, 1), step(0.5F, fract(in->along * count))), 0.5F};
    }
};

TESSERA_EFFECT(Stripes, "stripes", "Half-clear stripes");
