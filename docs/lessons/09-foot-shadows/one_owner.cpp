#include <tessera/shader.hpp>

using namespace tessera;

/// Wrong on purpose: the owner's place is one uniform, which holds the first actor's for all of them.
struct OneOwner {
    vec3 owner_in_scene{-2.8F, 0, 1};
    Direction direction{0, -1, 0};
    Rgb color{0, 0, 0};
    float strength = 3;
    float fade_scale = 0.02F;

    static RenderState state() {
        return {.queue = 2610,
                .blend = blends::alpha,
                .depth_write = false,
                .cull = Cull::None,
                .stencil = Stencil::once_per(StencilScope::Object)};
    }

    void parameters(Parameters& p) {
        p("direction", direction, "The way the light travels");
        p("color", color, "Colour of the shadow");
        p("strength", strength, {0, 5}, "Multiplies alpha before it is clamped");
        p("fade_scale", fade_scale, {0, 0.2}, "Fade per unit of distance");
    }

    vec3 owner(const Draw& draw) const { return owner_in_scene - vec3(draw.view.origin); }

    Projected<NoVaryings> vertex(const Vertex& in, const Draw& draw) const {
        const Vec3 point = draw.to_world(in.position);
        const Float height = point.y - (owner(draw).y + 0.02F);
        return {.position_world = point - direction * (height / direction.y), .clip_distance = height};
    }

    Vec4 fragment(const Fragment<NoVaryings>& in, const Draw& draw) const {
        const Float away = in.watch("|p' − O|", length(in.position_world - owner(draw)));
        return {color, saturate(strength * pow(1 - saturate(away * fade_scale + 0.006F), 60))};
    }
};

TESSERA_EFFECT(OneOwner, "foot_shadow", "Foot shadows that all fade from one place");
