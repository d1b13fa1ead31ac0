#include <algorithm>

#include <tessera/geometry/normals.hpp>

#include "geometry/corners.hpp"

namespace tessera {
namespace {

/// One triangle's share of the normal at a vertex.
struct Wedge {
    vec3 normal;
    float angle;
};

/// The two sides that leave a corner.
std::pair<dvec3, dvec3> sides_at(const MeshData& mesh, const Splitter<vec3>& splitter, std::uint32_t corner) {
    const auto position = [&](std::uint32_t steps) {
        return dvec3(mesh.positions[splitter.original(corner_after(corner, steps))]);
    };
    return {position(1) - position(0), position(2) - position(0)};
}

vec3 or_forward(const vec3& normal) { return normal == vec3(0) ? vec3(0, 0, 1) : normal; }

/// The mean of the wedges whose cosine with `normal` is at least `cosine`.
vec3 mean_normal(std::span<const Wedge> wedges, const vec3& normal, float cosine) {
    vec3 sum(0);
    for (const Wedge& wedge : wedges) {
        if (glm::dot(wedge.normal, normal) >= cosine) sum += wedge.normal * wedge.angle;
    }
    const vec3 mean = unit_or_zero(sum);
    return mean == vec3(0) ? or_forward(normal) : mean;
}

}  // namespace

VertexCopies make_flat_normals(MeshData& mesh) {
    if (mesh.topology != Topology::Triangles) return {};
    check_mesh(mesh);
    Splitter<vec3> splitter(mesh);
    for (std::uint32_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto [a, b] = sides_at(mesh, splitter, first);
        const vec3 normal = or_forward(unit_or_zero(glm::cross(a, b)));
        for (std::uint32_t corner = first; corner < first + 3; ++corner) splitter.set(corner, normal);
    }
    return splitter.finish(mesh.normals);
}

VertexCopies make_smooth_normals(MeshData& mesh, const Smoothing& smoothing) {
    if (mesh.topology != Topology::Triangles) return {};
    check_mesh(mesh);
    constexpr std::size_t largest_creased_fan = 256;  // Creases take quadratic time, so larger fans are left flat.
    constexpr float any_cosine = -2;
    const float half_crease_cosine =
        smoothing.crease_cosine <= -1 ? any_cosine : std::sqrt((1 + smoothing.crease_cosine) / 2);
    const bool keep = smoothing.keep_usable && !mesh.normals.empty();

    Splitter<vec3> splitter(mesh);
    std::vector<Wedge> wedges;
    const auto smooth_fan = [&](std::span<const std::uint32_t> fan) {
        wedges.clear();
        for (const std::uint32_t corner : fan) {
            const auto [a, b] = sides_at(mesh, splitter, corner);
            wedges.push_back({unit_or_zero(glm::cross(a, b)), angle_between(a, b)});
        }
        const vec3 mean = mean_normal(wedges, vec3(0), any_cosine);
        const bool creased = std::ranges::any_of(wedges, [&](const Wedge& wedge) {
            return glm::dot(wedge.normal, mean) < half_crease_cosine && wedge.normal != vec3(0);
        });
        for (std::size_t i = 0; i < fan.size(); ++i) {
            vec3 normal = keep ? vec3(unit_or_zero(mesh.normals[mesh.indices[fan[i]]])) : vec3(0);
            if (normal == vec3(0) && !creased) normal = mean;
            if (normal == vec3(0) && fan.size() > largest_creased_fan) normal = or_forward(wedges[i].normal);
            if (normal == vec3(0)) normal = mean_normal(wedges, wedges[i].normal, smoothing.crease_cosine);
            splitter.set(fan[i], normal);
        }
    };
    {
        const Fans fans(mesh, smoothing.joined);
        for (std::size_t vertex = 0; vertex < fans.size(); ++vertex) smooth_fan(fans[vertex]);
    }
    return splitter.finish(mesh.normals);
}

VertexCopies repair_normals(MeshData& mesh) {
    if (mesh.topology != Topology::Triangles) return {};
    bool usable = !mesh.normals.empty();
    for (vec3& normal : mesh.normals) {
        if (std::abs(glm::dot(normal, normal) - 1) < 1e-3F) continue;
        normal = unit_or_zero(normal);
        usable = usable && normal != vec3(0);
    }
    if (usable) return {};
    const std::vector<std::uint32_t> joined = weld(mesh.positions);
    return make_smooth_normals(mesh, {.joined = joined, .keep_usable = true});
}

}  // namespace tessera
