#pragma once

#include <string_view>

#include "formats/asset_folder.hpp"

// The formats that hold still meshes. Each throws `Error` for a malformed file, and leaves the up axis as it is.
namespace tessera {

[[nodiscard]] Model read_obj(std::string_view bytes, AssetFolder& folder, const ModelOptions& options);
[[nodiscard]] Model read_ply(std::string_view bytes, AssetFolder& folder, const ModelOptions& options);
[[nodiscard]] Model read_stl(std::string_view bytes, AssetFolder& folder, const ModelOptions& options);

}  // namespace tessera
