#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <tessera/geometry/mesh.hpp>
#include <tessera/scene/material.hpp>

namespace tessera {

/// One mesh in one material, placed in its model.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    MaterialRef material;
    dmat4 model_from_mesh{1};
};

/// A model file or a built-in shape.
struct Model {
    std::vector<Part> parts;
    dvec3 anchor{0};               ///< Where it stands.
    dvec3 mirror_normal{0, 1, 0};  ///< Of the plane through its origin in which it mirrors.
};

/// The parts as they are `time` seconds into a clip, which loops. A clip that is not there leaves the model at rest.
[[nodiscard]] std::vector<Part> pose_model(const Model& model, std::size_t clip, double time);

}  // namespace tessera
