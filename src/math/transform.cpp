#include <cmath>

#include <tessera/math/repeatable.hpp>
#include <tessera/math/transform.hpp>

namespace tessera {

dmat4 Pose::matrix() const {
    dmat3 linear({scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z});
    for (int axis = 0; axis < 3; ++axis) {
        if (rotation[axis] != 0) linear = rotation_about(dmat3(1)[axis], rotation[axis]) * linear;
    }
    dmat4 result(linear);
    result[3] = dvec4(position, 1);
    return result;
}

dmat4 translation(const dvec3& offset) { return Pose{.position = offset}.matrix(); }

dmat3 rotation_about(const dvec3& axis, double degrees) {
    const dmat3 along = glm::outerProduct(axis, axis);
    const dmat3 across({0, axis.z, -axis.y}, {-axis.z, 0, axis.x}, {axis.y, -axis.x, 0});
    return along + (dmat3(1) - along) * repeatable::cos_degrees(degrees) + across * repeatable::sin_degrees(degrees);
}

dmat4 reflection_in(const dvec4& plane) { return dmat4(1) - 2.0 * glm::outerProduct(dvec4(dvec3(plane), 0), plane); }

dmat3 normal_matrix(const dmat3& transform) {
    // The cofactors are the inverse transpose times the determinant.
    const dmat3 cofactors(glm::cross(transform[1], transform[2]), glm::cross(transform[2], transform[0]),
                          glm::cross(transform[0], transform[1]));
    double longest_squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
        longest_squared = glm::max(longest_squared, glm::dot(cofactors[axis], cofactors[axis]));
    }
    if (!(longest_squared > 0)) return dmat3(1);
    return cofactors * ((glm::dot(transform[0], cofactors[0]) < 0 ? -1 : 1) / std::sqrt(longest_squared));
}

dmat4 look_along(const dvec3& eye, const dvec3& forward, const dvec3& up) {
    const dvec3 back = -glm::normalize(forward);
    dvec3 right = glm::cross(glm::normalize(up), back);
    if (!(glm::length(right) >= 1e-9))
        right = glm::cross(std::abs(back.z) < 0.9 ? dvec3(0, 0, -1) : dvec3(0, 1, 0), back);
    right = glm::normalize(right);
    return dmat4(glm::transpose(dmat3(right, glm::cross(back, right), back))) * translation(-eye);
}

dmat4 perspective(const dvec2& slope, double near, double far) {
    const double stretch = near / (far - near);
    return {{1 / slope.x, 0, 0, 0}, {0, 1 / slope.y, 0, 0}, {0, 0, stretch, -1}, {0, 0, near * (1 + stretch), 0}};
}

dmat4 orthographic(const dvec2& half_size, double near, double far) {
    const double depth = far - near;
    return {{1 / half_size.x, 0, 0, 0}, {0, 1 / half_size.y, 0, 0}, {0, 0, 1 / depth, 0}, {0, 0, far / depth, 1}};
}

}  // namespace tessera
