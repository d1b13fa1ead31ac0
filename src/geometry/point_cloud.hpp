#pragma once

#include <span>
#include <vector>

#include <tessera/math/vector.hpp>

namespace tessera {

/// The surface that scattered points were taken from, at each of them.
struct CloudSurface {
    std::vector<float> spacings;  ///< The usual distance thereabouts to the sixth nearest point.
    std::vector<vec3> normals;    ///< Of either sign, and zero where the points span no plane.
};

/// The points must be finite.
[[nodiscard]] CloudSurface estimate_surface(std::span<const vec3> points, bool with_normals);

}  // namespace tessera
