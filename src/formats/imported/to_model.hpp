#pragma once

#include "formats/asset_folder.hpp"
#include "formats/imported/scene.hpp"

namespace tessera::imported {

/// Throws `Error` for a scene that does not hold together.
[[nodiscard]] Model to_model(Scene scene, AssetFolder& folder, const ModelOptions& options);

}  // namespace tessera::imported
