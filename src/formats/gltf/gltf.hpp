#pragma once

#include <string_view>

#include <tessera/formats/model_file.hpp>

#include "formats/asset_folder.hpp"

namespace tessera {

/// Reads glTF 2.0, as JSON or GLB whatever the file is called. An `Error` gives the JSON path of the fault.
[[nodiscard]] Model read_gltf(std::string_view bytes, AssetFolder& folder, const ModelOptions& options);

}  // namespace tessera
