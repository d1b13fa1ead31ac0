#include <atomic>
#include <numbers>

#include <tbb/parallel_for.h>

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
    return mean == vec3(0) ? normal : mean;
}

std::uint32_t fan_of(std::uint32_t vertex, const Smoothing& smoothing) {
    return smoothing.joined.empty() ? vertex : smoothing.joined[vertex];
}

/// The mean normal of each fan, and whether any of its faces is so far from that as to make a crease possible.
struct Means {
    std::vector<vec3> normals;
    std::vector<std::uint8_t> creased;

    Means(const MeshData& mesh, const Smoothing& smoothing) : creased(mesh.positions.size()) {
        reserve_vertices(normals, creased.size());
        normals.resize(creased.size());
        const auto for_each_triangle = [&](std::size_t first, std::size_t end, const auto& action) {
            tbb::parallel_for(tbb::blocked_range(first, end, 1024), [&](const auto& range) {
                for (std::size_t triangle = range.begin(); triangle < range.end(); ++triangle) {
                    const std::uint32_t* corners = &mesh.indices[3 * triangle];
                    const dvec3 origin = mesh.positions[corners[0]];
                    action(triangle, dvec3(mesh.positions[corners[1]]) - origin,
                           dvec3(mesh.positions[corners[2]]) - origin);
                }
            });
        };

        // The shares are found in parallel, a piece at a time, and added in order.
        const std::size_t count = mesh.indices.size() / 3;
        std::vector<std::array<vec3, 3>> shares(std::min<std::size_t>(count, 1U << 15U));
        for (std::size_t first = 0; first < count; first += shares.size()) {
            const std::size_t end = std::min(first + shares.size(), count);
            for_each_triangle(first, end, [&](std::size_t triangle, const dvec3& a, const dvec3& b) {
                const vec3 normal = unit_or_zero(glm::cross(a, b));
                const float one = angle_between(a, b);
                const float other = angle_between(a, a - b);
                shares[triangle - first] = {normal * one, normal * other,
                                            normal * (std::numbers::pi_v<float> - one - other)};
            });
            const std::uint32_t* vertex = &mesh.indices[3 * first];
            for (const auto& triangle : std::span(shares).first(end - first)) {
                for (const vec3& share : triangle) normals[fan_of(*vertex++, smoothing)] += share;
            }
        }
        for (vec3& normal : normals) normal = unit_or_zero(normal);
        if (smoothing.crease_cosine <= -1) return;

        const double half_cosine_squared = (1 + smoothing.crease_cosine) / 2;
        for_each_triangle(0, count, [&](std::size_t triangle, const dvec3& a, const dvec3& b) {
            const dvec3 normal = glm::cross(a, b);
            const double least = half_cosine_squared * glm::dot(normal, normal);
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t fan = fan_of(mesh.indices[3 * triangle + corner], smoothing);
                const double along = glm::dot(normal, dvec3(normals[fan]));
                if (along * std::abs(along) < least) std::atomic_ref(creased[fan]).store(1, std::memory_order_relaxed);
            }
        });
    }
};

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
    Means means(mesh, smoothing);
    const bool keep = smoothing.keep_usable && !mesh.normals.empty();
    if (!keep && smoothing.joined.empty() && std::ranges::count(means.creased, 1) == 0) {
        mesh.normals = std::move(means.normals);
        std::ranges::transform(mesh.normals, mesh.normals.begin(), or_forward);
        return {};
    }

    const Fans creased(mesh, smoothing.joined, means.creased);
    Splitter<vec3> splitter(mesh);
    const auto set = [&](std::uint32_t corner, const vec3& made) {
        const vec3 own = keep ? mesh.normals[mesh.indices[corner]] : vec3(0);
        const vec3 usable = own == vec3(0) ? own : vec3(unit_or_zero(own));
        splitter.set(corner, usable == vec3(0) ? or_forward(made) : usable);
    };
    for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::uint32_t fan = fan_of(mesh.indices[corner], smoothing);
        if (means.creased[fan] == 0) set(corner, means.normals[fan]);
    }

    constexpr std::size_t largest_creased_fan = 256;  // Creases take quadratic time, so larger fans are left flat.
    std::vector<Wedge> wedges;
    for (std::size_t vertex = 0; vertex < creased.size(); ++vertex) {
        const std::span<const std::uint32_t> fan = creased[vertex];
        wedges.clear();
        for (const std::uint32_t corner : fan) {
            const auto [a, b] = sides_at(mesh, splitter, corner);
            wedges.push_back({unit_or_zero(glm::cross(a, b)), angle_between(a, b)});
        }
        for (std::size_t i = 0; i < fan.size(); ++i) {
            const vec3& own = wedges[i].normal;
            set(fan[i], fan.size() > largest_creased_fan ? own : mean_normal(wedges, own, smoothing.crease_cosine));
        }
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
