#include <limits>

#include <doctest/doctest.h>
#include <glm/gtc/matrix_transform.hpp>

#include <tessera/math/transform.hpp>

#include "support/random.hpp"

using namespace tessera;

namespace {

dvec3 any_vector(test::Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

}  // namespace

TEST_CASE("a pose scales, turns about X, Y and Z, and then moves") {
    test::Random random(2);
    for (int i = 0; i < 100; ++i) {
        const Pose pose{any_vector(random, 5), any_vector(random, 400), any_vector(random, 3)};
        dmat4 expected = glm::translate(dmat4(1), pose.position);
        for (const int axis : {2, 1, 0})
            expected = glm::rotate(expected, glm::radians(pose.rotation[axis]), dmat3(1)[axis]);
        const dvec4 point(any_vector(random, 1), 1);
        CHECK(glm::distance(pose.matrix() * point, glm::scale(expected, pose.scale) * point) < 1e-12);
    }
}

TEST_CASE("a normal stays at right angles to its surface, and on its side") {
    test::Random random(3);
    for (int i = 0; i < 100; ++i) {
        const dmat3 transform(any_vector(random, 3), any_vector(random, 3), any_vector(random, 3));
        const dvec3 normal = any_vector(random, 1);
        const dvec3 along = glm::cross(normal, any_vector(random, 1));
        CHECK(std::abs(glm::dot(normal_matrix(transform) * normal, transform * along)) < 1e-12);
        CHECK(glm::dot(normal_matrix(transform) * normal, transform * normal) > 0);
    }
}

TEST_CASE("depth is 1 at the near plane and 0 at the far plane") {
    const auto depth = [](const dmat4& projection, double distance) {
        const dvec4 clip = projection * dvec4(0, 0, -distance, 1);
        return clip.z / clip.w;
    };
    for (const dmat4& projection : {perspective({1, 1}, 0.5, 30), orthographic({1, 1}, 0.5, 30)}) {
        CHECK(depth(projection, 0.5) == doctest::Approx(1));
        CHECK(depth(projection, 30) == doctest::Approx(0));
    }
    CHECK(depth(perspective({1, 1}, 0.5, std::numeric_limits<double>::infinity()), 1e9) > 0);
}

TEST_CASE("looking along up still gives a frame") {
    CHECK(glm::determinant(look_along({0, 5, 0}, {0, -1, 0}, {0, 1, 0})) == doctest::Approx(1));
}
