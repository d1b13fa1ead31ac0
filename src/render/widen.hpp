#pragma once

#include <tessera/geometry/mesh_data.hpp>
#include <tessera/shader/uniforms.hpp>

#include "render/framing.hpp"

namespace tessera {

/// Points or lines as triangles in world space that face the frame's camera, in a picture `height` pixels tall.
///
/// Points are discs just large enough to close the surface that they were taken from, and have its normals. Lines, and
/// points too few to be a surface, have a fixed width in pixels.
[[nodiscard]] MeshData widen(const MeshData& mesh, const Placement& placement, const PlacedCamera& camera, int height);

}  // namespace tessera
