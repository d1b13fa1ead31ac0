#include "inspect/main_pass.hpp"

#include <algorithm>
#include <limits>

namespace tessera {

Image draw_image(Workshop& workshop, Pass pass) {
    Image image(pass.output.region.size());
    pass.output.bytes = image.pixels.data();
    workshop.draw(pass);
    return image;
}

Pass with_grabs_taken(const MainPass& main) {
    if (!main.pass.grabs.empty()) static_cast<void>(draw_image(main.workshop, main.pass));
    Pass pass = main.pass;
    pass.region = pass.output.region;
    pass.grabs = {};
    return pass;
}

DrawStep describe_draw(const DrawUnit& unit, const Frame& frame) {
    DrawStep step{.object = "sky",
                  .material = unit.material->material->name,
                  .effect = std::string(unit.material->effect->name),
                  .state = unit.state(),
                  .triangles = 1};
    if (unit.instance == nullptr) return step;

    const std::span<const Instance> all = frame.draws.instances();
    step.object = unit.instance->owner->object->name;
    step.instance =
        unit.instance - &*std::ranges::lower_bound(all, unit.instance->object_index, {}, &Instance::object_index);
    step.triangles = 0;
    for (const Piece& piece : unit.pieces) step.triangles += piece.mesh->triangle_count();
    return step;
}

double distance_at_depth(const Viewpoint& viewpoint, float depth) {
    if (depth == 0) return std::numeric_limits<double>::infinity();
    const double scale = viewpoint.clip_from_eye[2][2];
    const double offset = viewpoint.clip_from_eye[3][2];
    return viewpoint.orthographic() ? (offset - depth) / scale : offset / (depth + scale);
}

}  // namespace tessera
