#include "render/frame.hpp"

namespace tessera {

Frame::Frame(const Scene& of_scene, std::span<const Effect> effects, Assets& its_assets, const Shot& shot,
             const std::optional<Framing>& framing)
    : scene(of_scene),
      assets(its_assets),
      posed(pose_scene(scene, shot.time)),
      camera(place_camera(scene.camera_at(shot.time), scene.image.size, shot, posed, framing)),
      lighting(gather_lighting(scene, posed, camera)),
      floor(scene, posed, camera, lighting, framing ? framing->stage : Box{}),
      materials(effects, assets, lighting, scene.image.background, origin()),
      draws(posed, origin(), materials, lighting.environment.sky) {
    draws.widen_points_and_lines(camera, scene.image.size.y);
    for (const Light& light : lighting.lights) lights.push_back(light_source(light, shot.time, origin()));
}

View Frame::view(const Viewpoint& viewpoint) const {
    View view{.origin = origin(),
              .time = static_cast<float>(posed.time),
              .lights = lights,
              .ambient = lighting.environment.ambient,
              .fog = scene.fog};
    if (view.fog) view.fog->base_height -= origin().y;
    viewpoint.apply_to(view);
    return view;
}

}  // namespace tessera
