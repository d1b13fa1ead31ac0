#pragma once

#include <string>

#include "formats/asset_folder.hpp"

// The formats that hold still meshes. Each throws `Error` for a malformed file, and leaves the up axis as it is.
// They own the bytes, so as to free them before the mesh is finished.
namespace tessera {

[[nodiscard]] Model read_obj(std::string bytes, AssetFolder& folder, const ModelOptions& options);
[[nodiscard]] Model read_ply(std::string bytes, AssetFolder& folder, const ModelOptions& options);
[[nodiscard]] Model read_stl(std::string bytes, AssetFolder& folder, const ModelOptions& options);

}  // namespace tessera
