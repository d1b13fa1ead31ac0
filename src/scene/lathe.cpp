#include "scene/lathe.hpp"

#include <tessera/math/repeatable.hpp>

namespace tessera {
namespace {

using repeatable::cos_degrees, repeatable::sin_degrees;

/// The level unit vector at `u` of the way round.
dvec3 outward_at(double u) { return {-sin_degrees(360 * u), 0, -cos_degrees(360 * u)}; }

void add_vertex(MeshData& mesh, const dvec3& position, const dvec3& normal, const dvec3& tangent, const dvec2& uv) {
    mesh.positions.emplace_back(position);
    mesh.normals.emplace_back(normal);
    mesh.tangents.emplace_back(tangent, 1);
    mesh.uvs.emplace_back(uv);
}

}  // namespace

Outline arc(dvec2 center, double radius, double from, double to, int steps) {
    Outline outline;
    for (int step = 0; step <= steps; ++step) {
        const double angle = step == steps ? to : from + (to - from) * step / steps;
        const dvec2 normal(sin_degrees(angle), cos_degrees(angle));
        outline.push_back({center + normal * radius, normal});
    }
    return outline;
}

Outline rounded_cone(dvec2 upper, dvec2 lower, int steps) {
    const double touch = repeatable::acos((lower.x - upper.x) / (upper.y - lower.y)) / repeatable::pi * 180;
    Outline outline = arc({0, upper.y}, upper.x, 0, touch, steps);
    const Outline bottom = arc({0, lower.y}, lower.x, touch, 180, steps);
    outline.insert(outline.end(), bottom.begin(), bottom.end());
    return outline;
}

void add_lathed(MeshData& mesh, const Outline& outline, int segments) {
    std::vector<double> along{0};
    for (std::size_t i = 1; i < outline.size(); ++i) {
        along.push_back(along.back() + glm::distance(outline[i - 1].position, outline[i].position));
    }
    std::vector<dvec3> outwards;
    for (int column = 0; column <= segments; ++column) outwards.push_back(outward_at(1.0 * column / segments));

    const dvec3 up(0, 1, 0);
    for (std::size_t row = 0; row < outline.size(); ++row) {
        const auto& [position, normal] = outline[row];
        for (int column = 0; column <= segments; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            const dvec3& outward = outwards[column];
            add_vertex(mesh, outward * position.x + up * position.y, outward * normal.x + up * normal.y,
                       glm::cross(up, outward), {1.0 * column / segments, along[row] / along.back()});
            if (row == 0 || column == 0) continue;
            // A row on the axis is one point, and its triangles would have no area.
            const std::uint32_t above = here - segments - 1;
            if (position.x != 0) mesh.indices.insert(mesh.indices.end(), {above - 1, here - 1, here});
            if (outline[row - 1].position.x != 0) mesh.indices.insert(mesh.indices.end(), {above - 1, here, above});
        }
    }
}

void add_disc(MeshData& mesh, double height, double side, int segments) {
    const auto center = static_cast<std::uint32_t>(mesh.positions.size());
    const auto add = [&](const dvec3& at) {
        add_vertex(mesh, {at.x, height, at.z}, {0, side, 0}, {1, 0, 0}, dvec2(at.x, side * at.z) + 0.5);
    };
    add(dvec3(0));
    for (int column = 0; column < segments; ++column) {
        add(outward_at(1.0 * column / segments) * 0.5);
        const std::uint32_t here = center + 1 + column, next = center + 1 + (column + 1) % segments;
        mesh.indices.insert(mesh.indices.end(), {center, side > 0 ? here : next, side > 0 ? next : here});
    }
}

}  // namespace tessera
