#include <cmath>

#include <doctest/doctest.h>

#include <tessera/base/error.hpp>
#include <tessera/geometry/normals.hpp>
#include <tessera/geometry/tangents.hpp>

using namespace tessera;

namespace {

MeshData cube(float size = 1) {
    MeshData mesh{.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                              2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (int i = 0; i < 8; ++i) mesh.positions.push_back((vec3(i % 2, i / 2 % 2, i / 4) * 2.0F - 1.0F) * size);
    return mesh;
}

/// An open tube around y, with u round it and v down it. The seam has its vertices twice.
MeshData tube(std::uint32_t sides) {
    MeshData mesh;
    for (std::uint32_t i = 0; i <= sides; ++i) {
        const double angle = 6.283185307179586 * (i % sides) / sides;
        for (const float v : {0.0F, 1.0F}) {
            mesh.positions.emplace_back(std::sin(angle), -v, std::cos(angle));
            mesh.uvs.emplace_back(static_cast<double>(i) / sides, v);
        }
        if (i < sides)
            mesh.indices.insert(mesh.indices.end(), {2 * i, 2 * i + 1, 2 * i + 3, 2 * i, 2 * i + 3, 2 * i + 2});
    }
    return mesh;
}

bool close(const vec3& a, const vec3& b) { return glm::distance(a, b) < 1e-3F; }

}  // namespace

TEST_CASE("a cube of any size keeps its six faces, and outside data follows the split") {
    for (const float size : {1e-20F, 1.0F, 1e20F}) {
        for (const bool flat : {true, false}) {
            MeshData mesh = cube(size);
            std::vector<vec3> outside = mesh.positions;
            append_copies(outside, flat ? make_flat_normals(mesh) : make_smooth_normals(mesh));
            CHECK(mesh.positions.size() == 24);
            CHECK(outside == mesh.positions);
            for (const std::uint32_t i : mesh.indices) CHECK(glm::dot(mesh.normals[i], mesh.positions[i]) == size);
        }
    }
}

TEST_CASE("smooth normals do not depend on how the faces were cut into triangles") {
    MeshData mesh = cube();
    CHECK(make_smooth_normals(mesh, {.crease_cosine = -1}).empty());
    for (int i = 0; i < 8; ++i) CHECK(close(mesh.normals[i], glm::normalize(mesh.positions[i])));
}

TEST_CASE("repair fills in bad normals across seams, and keeps the direction of good ones") {
    MeshData mesh = tube(16);
    mesh.normals.assign(mesh.positions.size(), vec3(NAN));
    mesh.normals[1] = vec3(0);
    mesh.normals[5] = vec3(0, 3, 0);
    CHECK(repair_normals(mesh).empty());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        CHECK(close(mesh.normals[i], i == 5 ? vec3(0, 1, 0) : mesh.positions[i] * vec3(1, 0, 1)));
}

TEST_CASE("tangents run along u, and bitangents up the image") {
    MeshData mesh = tube(16);
    repair_normals(mesh);
    CHECK(make_tangents(mesh).empty());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        CHECK(close(mesh.tangents[i], {mesh.positions[i].z, 0, -mesh.positions[i].x}));
        CHECK(close(glm::cross(mesh.normals[i], vec3(mesh.tangents[i])) * mesh.tangents[i].w, {0, 1, 0}));
    }
}

TEST_CASE("vertices are split where the image is mirrored") {
    MeshData mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
                  .normals = std::vector(4, vec3(0, 0, 1)),
                  .uvs = {{0, 1}, {0, 0}, {1, 1}, {1, 1}},
                  .indices = {0, 2, 1, 0, 1, 3}};
    CHECK(make_tangents(mesh) == VertexCopies{0, 1});
    for (int corner = 0; corner < 6; ++corner)
        CHECK(mesh.tangents[mesh.indices[corner]] == (corner < 3 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1)));
}

TEST_CASE("a bad index is an error before any normal is made") {
    MeshData mesh = cube();
    mesh.indices[4] = 8;
    CHECK_THROWS_AS(make_flat_normals(mesh), Error);
    CHECK_THROWS_AS(repair_normals(mesh), Error);
}
