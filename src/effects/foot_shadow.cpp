#include <tessera/shader.hpp>

namespace tessera::effects {

/// A planar shadow that fades with the distance from its owner's anchor O, on a plane that travels with it.
///
///     p'    = p − direction · (n·p − d) / (n·direction)
///     alpha = sat(color.a · strength · (1 − sat(|p' − O| · fade_scale − fade_bias)) ^ fade_power)
struct FootShadow {
    Plane plane{{0, 1, 0}, 0.02F};
    bool follow = true;
    std::optional<vec3> anchor;
    Direction direction{0, -1, 0};
    Rgba color{0.0331047666F, 0.0331047666F, 0.0331047666F, 1};  // #333333
    float fade_bias = -0.006F;
    float fade_power = 60;
    float strength = 3;
    float fade_scale = 0.02F;

    static RenderState state() {
        return {
            .queue = 2610,
            .blend = blends::alpha,
            .depth_write = false,
            .depth_offset = {-1, -1},
            .cull = Cull::None,
            .stencil = Stencil::once_per(StencilScope::Object),
        };
    }

    void parameters(Parameters& p) {
        p("plane", plane, "The plane [n, d] of the points with n·p = d");
        p("follow", follow, "Whether d counts from the owner's anchor");
        p("anchor", anchor, "The owner's local point that it stands on: a model's origin, or a shape's bottom");
        p("direction", direction, "The way the light travels");
        p("color", color, "Colour and alpha of the shadow");
        p("fade_bias", fade_bias, {-0.05, 0.05}, "Delays the start of the fade");
        p("fade_power", fade_power, {1, 120}, "Steepness of the fade").at_least(0);
        p("strength", strength, {0, 5}, "Multiplies alpha before it is clamped").at_least(0);
        p("fade_scale", fade_scale, {0, 0.2}, "Fade per unit of distance").at_least(0);
    }

    struct Varyings {
        Vec3 from_owner;
    };

    [[nodiscard]] Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const vec3 owner = draw.placement.world_from_owner * vec4(anchor.value_or(draw.placement.anchor), 1);
        const vec4 ground = follow ? vec4(plane.normal, -plane.distance - dot(plane.normal, owner)) : plane.equation;
        const float descent = -dot(plane.normal, direction);

        const Vec3 point = draw.to_world(in.position);
        const Float height = dot(ground, Vec4(point, 1));
        const Vec3 flattened = point + (direction / descent) * height;
        return {
            .position_world = flattened,
            .varyings = {.from_owner = flattened - owner},
            .clip_distance = descent > 0 && draw.eye_is_above(ground) ? height : -1,
        };
    }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        const Float away = in.watch("|p' − O|", length(in->from_owner));
        const Float fade = in.watch("fade", pow(1 - saturate(away * fade_scale - fade_bias), fade_power));
        return {vec3(color), saturate(color.a * strength * fade)};
    }
};

TESSERA_EFFECT(FootShadow, "foot_shadow", "A fading shadow that follows its owner");

}  // namespace tessera::effects
