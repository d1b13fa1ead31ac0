#include "render/studio.hpp"

namespace tessera {

Lighting studio_lighting(const PlacedCamera& camera) {
    const Light key{.direction = camera.axes * dvec3(0.4, -0.8, -0.6), .intensity = 0.75};
    const Light fill{.direction = camera.axes * dvec3(-0.8, 0.1, -0.5), .intensity = 0.15};
    return {.lights = {key, fill}};
}

}  // namespace tessera
