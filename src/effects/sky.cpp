#include <tessera/shader.hpp>

namespace tessera::effects {

/// What a cubemap shows along the line of sight, whatever the surface. The renderer draws the sky with it.
///
///     colour = env(−V)
struct Sky {
    Cubemap cubemap;

    static constexpr bool stays_in_place = true;

    static RenderState state() { return {.cull = Cull::None, .fog = false}; }

    void parameters(Parameters& p) { p("cubemap", cubemap, "The surroundings"); }

    [[nodiscard]] Projected<NoVaryings> vertex(const Vertex& in, const Draw& draw) const {
        return {.position_world = draw.to_world(in.position)};
    }

    [[nodiscard]] Vec4 fragment(const Fragment<NoVaryings>& in, const Draw& draw) const {
        const Vec3 sight = draw.view.orthographic ? Vec3(-draw.view.backward) : in.position_world - draw.view.eye;
        return {sample(cubemap, in.watch("direction", sight)), 1};
    }
};

TESSERA_EFFECT(Sky, "sky", "A window onto a cubemap");

}  // namespace tessera::effects
