#pragma once

#include "render/lighting.hpp"

namespace tessera {

/// Neutral light for a scene that has none. It travels with the camera, so every angle of a turntable is lit alike.
[[nodiscard]] Lighting studio_lighting(const PlacedCamera& camera);

}  // namespace tessera
