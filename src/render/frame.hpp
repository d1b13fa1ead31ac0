#pragma once

#include <deque>

#include "render/draw_list.hpp"
#include "render/ground.hpp"
#include "render/viewpoint.hpp"

namespace tessera {

/// One shot of a scene, ready to be drawn from any viewpoint. World space has its origin at this shot's camera.
struct Frame {
    Frame(const Scene& of_scene, std::span<const Effect> effects, Assets& its_assets, const Shot& shot,
          const std::optional<Framing>& framing);

    const Scene& scene;
    Assets& assets;
    PosedScene posed;
    PlacedCamera camera;
    Lighting lighting;
    Floor floor;
    Materials materials;
    DrawList draws;
    std::vector<LightSource> lights;
    std::deque<ShadowMap> shadow_maps;

    [[nodiscard]] const dvec3& origin() const { return camera.eye; }
    [[nodiscard]] Viewpoint viewpoint() const {
        return camera_viewpoint(camera, scene.image.size, origin(), draws.bounds());
    }

    /// The uniforms of a picture, without exposure or a tone curve. They refer to the viewpoint.
    [[nodiscard]] View view(const Viewpoint& viewpoint) const;
};

}  // namespace tessera
