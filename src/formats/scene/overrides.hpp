#pragma once

#include <tessera/formats/scene_file.hpp>

#include "formats/scene/value.hpp"

namespace tessera::scene_format {

/// Sets one key of a scene, making the tables on the way to it. The new value's place points into `change`.
void apply_override(Value& scene, const Override& change);

}  // namespace tessera::scene_format
