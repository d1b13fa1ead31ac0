#include "render/sky.hpp"

namespace tessera {

SkyTriangle::SkyTriangle(const View& view, const Viewpoint& viewpoint) : view_(view) {
    static const Mesh triangle({.positions = {{-1, -1, -1}, {3, -1, -1}, {-1, 3, -1}}, .indices = {0, 1, 2}});

    // Only directions matter, so the eye moves to the origin. Depth is 0 everywhere, and nothing clips.
    const dvec2 spread =
        viewpoint.orthographic() ? dvec2(1) : 1.0 / dvec2(viewpoint.clip_from_eye[0][0], viewpoint.clip_from_eye[1][1]);
    const dmat3 eye_from_world(viewpoint.eye_from_world);
    view_.clip_from_world = perspective(spread, 0, 1) * dmat4(eye_from_world);
    view_.clip_plane = vec4(0);
    view_.eye = vec3(0);

    const dmat3 axes = glm::transpose(eye_from_world);
    piece_ = {&triangle, {.world_from_local = glm::dmat4x3(axes[0] * spread.x, axes[1] * spread.y, axes[2], dvec3(0))}};
}

}  // namespace tessera
