#pragma once

#include <tessera/shader.hpp>

/// All of a shadow on a level plane but its vertex stage.
struct LevelShadow {
    tessera::Plane plane;
    tessera::Rgba color{0, 0, 0, 0.3F};

    static tessera::RenderState state() {
        return {
            .queue = 2600,
            .blend = tessera::blends::alpha,
            .depth_write = false,
            .depth_offset = {-1, -1},
            .cull = tessera::Cull::None,
            .stencil = tessera::Stencil::once_per(tessera::StencilScope::Material),
        };
    }

    void parameters(tessera::Parameters& p) {
        p("plane", plane, "The plane [0, 1, 0, height]");
        p("color", color, "Colour and alpha of the shadow");
    }

    /// The plane's y in world space, whose origin is at the camera.
    float ground() const { return -plane.equation.w; }

    template <class Varyings>
    tessera::Vec4 fragment(const tessera::Fragment<Varyings>& /*in*/, const tessera::Draw& /*draw*/) const {
        return color;
    }
};
