#pragma once

#include <functional>
#include <optional>
#include <span>

#include <tessera/render/renderer.hpp>

#include "render/posed_scene.hpp"

namespace tessera {

/// Where a camera with no position stands, so that the scene is centred and fills 90% of the width or the height.
struct Framing {
    dvec3 pivot{0};         ///< What a turntable goes round.
    dvec3 offset{0, 0, 1};  ///< From the pivot to the eye, along the camera's own axes.
    Box stage;              ///< What a ground lies under in all the shots. If empty, each shot has its own.
};

/// One framing for all the shots. `scene_at` gives the scene at a time, and may reuse what it returned before.
[[nodiscard]] Framing fit_framing(const Camera& camera, ivec2 size, std::span<const Shot> shots,
                                  const std::function<const PosedScene&(double)>& scene_at);

/// A camera at one moment, in the scene's own coordinates.
struct PlacedCamera {
    dvec3 eye{0};
    dmat3 axes{1};              ///< Right, up and backward.
    double focus_distance = 1;  ///< To what it looks at.
    double fov = 45;
    std::optional<double> ortho_height;
    std::optional<double> near;
    std::optional<double> far;
};

/// Without a `framing`, a camera that needs one frames this shot alone. Throws `Error` if it looks nowhere at this
/// time.
[[nodiscard]] PlacedCamera place_camera(const Camera& camera, ivec2 size, const Shot& shot, const PosedScene& scene,
                                        const std::optional<Framing>& framing = {});

}  // namespace tessera
