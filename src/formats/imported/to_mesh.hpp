#pragma once

#include <tessera/scene/model.hpp>

#include "formats/imported/scene.hpp"
#include "formats/meshes/palette.hpp"

namespace tessera::imported {

/// Throws `Error`, naming `what`, unless it holds.
void require(bool holds, std::string_view what);

/// The triangles, the lines or the points of a mesh.
struct Piece {
    std::shared_ptr<const tessera::Mesh> mesh;
    MaterialRef material;
    std::shared_ptr<const Deformation> deformation;  ///< Joint 0 is the mesh's own node, and its bones follow.
};

[[nodiscard]] std::vector<Piece> to_pieces(const Mesh& mesh, Palette& palette, bool tangents);

}  // namespace tessera::imported
