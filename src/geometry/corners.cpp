#include "geometry/corners.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <numeric>

#include <fmt/core.h>
#include <tbb/parallel_sort.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>

namespace tessera {

void check_mesh(MeshData& mesh) {
    const auto corners = static_cast<std::size_t>(mesh.topology);
    const std::size_t primitives = mesh.indices.size() / corners;
    const std::size_t count = mesh.positions.size();
    mesh.indices.resize(primitives * corners);
    if (count > limits::mesh_vertices || primitives > limits::mesh_triangles) {
        throw Error(fmt::format("a mesh has {} vertices and {} triangles, and the limits are {} and {}", count,
                                primitives, limits::mesh_vertices, limits::mesh_triangles));
    }
    for (const std::size_t size :
         {mesh.normals.size(), mesh.tangents.size(), mesh.uvs.size(), mesh.second_uvs.size(), mesh.colors.size()}) {
        if (size != 0 && size != count)
            throw Error(fmt::format("a mesh has {} positions and {} of another attribute", count, size));
    }
    for (const std::uint32_t index : mesh.indices) {
        if (index >= count) throw Error(fmt::format("a mesh uses vertex {}, and has only {}", index, count));
    }
}

float angle_between(const dvec3& a, const dvec3& b) {
    const double lengths = std::sqrt(glm::dot(a, a) * glm::dot(b, b));
    if (!(lengths > 0 && std::isfinite(lengths))) return 0;
    // The arc cosine of Abramowitz and Stegun, 4.4.45.
    const auto cosine = static_cast<float>(glm::dot(a, b) / lengths);
    const float x = std::min(std::abs(cosine), 1.0F);
    const float acute = std::sqrt(1 - x) * (1.5707288F + x * (-0.2121144F + x * (0.0742610F - x * 0.0187293F)));
    return cosine < 0 ? std::numbers::pi_v<float> - acute : acute;
}

std::vector<std::uint32_t> weld(std::span<const vec3> positions, std::span<const vec3> normals,
                                std::span<const vec2> uvs) {
    using Key = std::array<std::uint32_t, 8>;
    const auto key = [&](std::uint32_t vertex) {
        const vec3 p = positions[vertex] + 0.0F;  // Adding zero turns −0 into +0.
        const vec3 n = normals.empty() ? vec3(0) : normals[vertex] + 0.0F;
        const vec2 t = uvs.empty() ? vec2(0) : uvs[vertex] + 0.0F;
        return std::bit_cast<Key>(std::array{p.x, p.y, p.z, n.x, n.y, n.z, t.x, t.y});
    };
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0U);
    tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) {
        const auto sign = key(a) <=> key(b);
        return std::is_eq(sign) ? a < b : std::is_lt(sign);
    });
    std::vector<std::uint32_t> first(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        first[order[i]] = i > 0 && key(order[i]) == key(order[i - 1]) ? first[order[i - 1]] : order[i];
    return first;
}

Fans::Fans(const MeshData& mesh, std::span<const std::uint32_t> joined)
    : starts_(mesh.positions.size() + 1), corners_(mesh.indices.size()) {
    const auto fan = [&](std::uint32_t vertex) { return joined.empty() ? vertex : joined[vertex]; };
    for (const std::uint32_t vertex : mesh.indices) ++starts_[fan(vertex)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto corner = static_cast<std::uint32_t>(corners_.size()); corner-- > 0;)
        corners_[--starts_[fan(mesh.indices[corner])]] = corner;
}

}  // namespace tessera
