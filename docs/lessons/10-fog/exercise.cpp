#include <tessera/shader.hpp>

using namespace tessera;

/// An unlit surface that does its own `exp` fog, as it would have to in most engines. It has a fault.
struct OwnFog {
    Rgba color{1, 1, 1, 1};

    static RenderState state() { return {.fog = false}; }  // Turns the built-in stage off.

    void parameters(Parameters& p) { p("color", color, "Surface colour and alpha"); }

    struct Varyings {
        Vec3 from_eye;
    };

    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const Vec3 position = draw.to_world(in.position);
        return {.position_world = position, .varyings = {.from_eye = Vec3(0)}};
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Fog fog = draw.view.fog.value_or(Fog{.density = 0});
        const Float way = in.watch("D", length(in->from_eye));
        const Float left = in.watch("T", exp(-static_cast<float>(fog.density) * way));
        return {mix(vec3(fog.color), vec3(color), left), color.a};
    }
};

TESSERA_EFFECT(OwnFog, "unlit", "A flat colour with its own fog");
