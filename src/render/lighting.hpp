#pragma once

#include <vector>

#include <tessera/shader/uniforms.hpp>

#include "render/framing.hpp"

namespace tessera {

/// All the light of a frame.
struct Lighting {
    std::vector<Light> lights;
    Environment environment;

    /// What lights a `pbr` surface from all around where there is no sky. Its mean is the ambient light.
    Gradient surroundings{environment.ambient, environment.ambient, environment.ambient};
};

/// The scene's lights, or else the studio's, and then those of its models.
[[nodiscard]] Lighting gather_lighting(const Scene& scene, const PosedScene& posed, const PlacedCamera& camera);

/// A light as shaders see it, without its shadow map. `origin` is that of world space.
[[nodiscard]] LightSource light_source(const Light& light, double time, const dvec3& origin);

}  // namespace tessera
