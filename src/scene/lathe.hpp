#pragma once

#include <vector>

#include <tessera/geometry/mesh_data.hpp>

namespace tessera {

/// A point of an outline in the half plane of (radius, height).
struct OutlinePoint {
    dvec2 position;
    dvec2 normal;
};

/// Runs from the top down on the side that faces out.
using Outline = std::vector<OutlinePoint>;

/// Part of a circle, between angles in degrees from straight up.
[[nodiscard]] Outline arc(dvec2 center, double radius, double from, double to, int steps);

/// Two balls on the axis and the cone that touches both. Each is given as (radius, height), the upper first.
[[nodiscard]] Outline rounded_cone(dvec2 upper, dvec2 lower, int steps);

/// Adds the surface that an outline sweeps about +Y. From outside, u runs to the right, from a seam at the back (−Z),
/// and v runs along the outline.
void add_lathed(MeshData& mesh, const Outline& outline, int segments);

/// Adds a level disc that faces up (`side` 1) or down (−1), mapped like that face of a cube.
void add_disc(MeshData& mesh, double height, double side, int segments);

}  // namespace tessera
