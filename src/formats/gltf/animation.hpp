#pragma once

#include <vector>

#include "formats/gltf/nodes.hpp"

namespace tessera::gltf {

[[nodiscard]] Skin read_skin(const Json& json, const Hierarchy& hierarchy, Accessors& accessors);

[[nodiscard]] std::vector<Clip> read_clips(Document& document, const Hierarchy& hierarchy, Accessors& accessors);

}  // namespace tessera::gltf
