#pragma once

#include <tessera/math/vector.hpp>

namespace tessera {

/// Scale, then turn about X, Y and Z in that order (degrees), then move.
struct Pose {
    dvec3 position{0};
    dvec3 rotation{0};
    dvec3 scale{1};

    [[nodiscard]] dmat4 matrix() const;
};

[[nodiscard]] dmat4 translation(const dvec3& offset);

/// A turn about a unit axis, counter-clockwise when the axis points at the viewer.
[[nodiscard]] dmat3 rotation_about(const dvec3& axis, double degrees);

/// Swaps the two sides of the plane `plane · (p, 1) = 0`, whose normal is a unit vector.
[[nodiscard]] dmat4 reflection_in(const dvec4& plane);

/// Carries normals through `transform`, to a length near 1. It also serves where the transform flattens an axis.
[[nodiscard]] dmat3 normal_matrix(const dmat3& transform);

/// The frame of an eye that looks along −Z. Where `up` is parallel to `forward`, another is chosen.
[[nodiscard]] dmat4 look_along(const dvec3& eye, const dvec3& forward, const dvec3& up);

// Both projections are reversed: depth is 1 at `near` and 0 at `far`, where floats are densest.

/// `slope` is the tangent of half the field of view, across and up. `far` may be infinite.
[[nodiscard]] dmat4 perspective(const dvec2& slope, double near, double far);
[[nodiscard]] dmat4 orthographic(const dvec2& half_size, double near, double far);

}  // namespace tessera
