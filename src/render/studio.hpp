#pragma once

#include "render/lighting.hpp"

namespace tessera {

/// Neutral light for a scene that has none. It travels with the camera, so every angle of a turntable is lit alike.
/// The first light is the key. The lamps dim as far as the models' own lights take their place.
[[nodiscard]] Lighting studio_lighting(const Scene& scene, const PlacedCamera& camera);

}  // namespace tessera
