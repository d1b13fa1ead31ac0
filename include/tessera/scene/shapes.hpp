#pragma once

#include <cstdint>
#include <memory>

#include <tessera/scene/model.hpp>

namespace tessera {

enum class Shape : std::uint8_t { Quad, Plane, Cube, Sphere, Cylinder, Cone, Capsule, Torus, Figure };

/// Centred on the origin, one unit across its widest, in a light grey `lambert`, with normals, UVs and tangents.
///
/// The figure is a jointed mannequin that faces +Z. Its clips are its poses, and its materials `body` and `joints`.
[[nodiscard]] std::shared_ptr<const Model> make_shape(Shape shape);

}  // namespace tessera
