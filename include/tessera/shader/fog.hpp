#pragma once

#include <tessera/shader/batches.hpp>
#include <tessera/shader/draw.hpp>

// The stages between a fragment functor and the blend unit. Every effect gets them, and none has to call them.

namespace tessera::inline TESSERA_ISA {

/// Finds the share T of each point of a batch that is left after the fog between it and the eye. The view must have
/// fog.
__attribute__((visibility("default"))) void find_fog(const View& view, const TriangleTable& triangles, bool projective,
                                                     PointBatch& batch);

/// Exposure, then the view's tone curve.
TESSERA_PURE Vec3 tone_map(const View& view, const Vec3& color);

/// The colour that a fragment fades to, which depends on how it is blended.
TESSERA_INLINE Vec3 fog_color(const Draw& draw, Float alpha) {
    const Vec3 color = vec3(draw.view.fog->color);
    switch (draw.state.blend ? draw.state.blend->fog_target : FogTarget::FogColor) {
        case FogTarget::FogColorTimesAlpha: return color * alpha;
        case FogTarget::Black: return Vec3(0);
        case FogTarget::White: return Vec3(1);
        default: return color;
    }
}

}  // namespace tessera::inline TESSERA_ISA
