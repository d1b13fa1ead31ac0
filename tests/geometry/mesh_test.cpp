#include <limits>

#include <doctest/doctest.h>

#include <tessera/geometry/mesh.hpp>

#include "support/random.hpp"
#include "support/scratch.hpp"

using namespace tessera;

TEST_CASE("the clusters spell out the triangles in their order") {
    test::Random random(5);
    MeshData data{.positions = std::vector<vec3>(9000, vec3(0))};
    for (int i = 0; i < 3 * 1500; ++i) data.indices.push_back(random.below(9000));
    const Mesh mesh(data);

    std::vector<std::uint32_t> spelled;
    for (const Cluster& cluster : mesh.clusters()) {
        for (int i = 0; i < 3 * cluster.triangle_count; ++i) {
            spelled.push_back(cluster.vertices[cluster.corners[i % 3 * cluster.stride() + i / 3]]);
        }
    }
    CHECK(spelled == data.indices);
}

TEST_CASE("the bounds leave out vertices that are unused or not finite") {
    const float infinity = std::numeric_limits<float>::infinity();
    const Mesh mesh({.positions = {{0, 0, 0}, {1, 2, 3}, {infinity, 0, 0}, {9, 9, 9}}, .indices = {0, 1, 2}});
    CHECK(mesh.bounds().max == dvec3(1, 2, 3));
}

TEST_CASE("an index past the vertices is refused") {
    CHECK(test::error_of([] {
              const Mesh mesh({.positions = {{0, 0, 0}}, .indices = {0, 0, 1}});
          }) == "a mesh uses vertex 1, and has only 1");
}
