#pragma once

#include <tessera/geometry/mesh_data.hpp>
#include <tessera/geometry/vertex_copies.hpp>

namespace tessera {

/// Replaces the tangents with MikkTSpace's: along +u, with the bitangent pointing up the image.
///
/// Leaves points, lines and meshes without normals or those texture coordinates as they are.
/// Throws `Error` for a mesh that `Mesh` would refuse.
VertexCopies make_tangents(MeshData& mesh, bool from_second_uvs = false);

}  // namespace tessera
