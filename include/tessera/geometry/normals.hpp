#pragma once

#include <span>

#include <tessera/geometry/mesh_data.hpp>
#include <tessera/geometry/vertex_copies.hpp>

namespace tessera {

// These leave points and lines as they are, and throw `Error` for a mesh that `Mesh` would refuse.

/// Gives each triangle its own normal.
VertexCopies make_flat_normals(MeshData& mesh);

struct Smoothing {
    /// Faces whose normals have a smaller cosine, by default those over 38° apart, meet in a sharp edge.
    float crease_cosine = 0.79F;

    /// For each vertex, the vertex that stands for all that it is smoothed together with. If empty, each is alone.
    std::span<const std::uint32_t> joined;

    /// Replaces only the normals that are zero or not finite.
    bool keep_usable = false;
};

/// Averages the normals of the faces around each vertex, weighted by their angles there.
VertexCopies make_smooth_normals(MeshData& mesh, const Smoothing& smoothing = {});

/// Scales normals to unit length, and smooths those that are missing, zero or not finite from the faces at that place.
VertexCopies repair_normals(MeshData& mesh);

}  // namespace tessera
