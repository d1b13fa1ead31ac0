#include "raster/clip.hpp"

#include <algorithm>
#include <cmath>

namespace tessera::inline TESSERA_ISA {
namespace {

constexpr int plane_count = 9;

/// Everything here is linear along an edge. Doubles keep the cuts of huge triangles precise.
struct ClipVertex {
    dvec4 clip;
    dvec3 distances;  ///< The shader's, the view's clip plane's, and the world position's w.

    /// Not negative on the kept side.
    [[nodiscard]] double distance(int plane, const Viewport& viewport) const {
        switch (plane) {
            case 0: return clip.w - clip.z;
            case 1: return clip.z;
            case 2: return viewport.guard.x * clip.w - clip.x;
            case 3: return viewport.guard.x * clip.w + clip.x;
            case 4: return viewport.guard.y * clip.w - clip.y;
            case 5: return viewport.guard.y * clip.w + clip.y;
            default: return distances[plane - 6];
        }
    }

    [[nodiscard]] bool finite() const {
        return std::isfinite(clip.x + clip.y + clip.z + clip.w + distances.x + distances.y + distances.z);
    }
};

/// In the order of the wide `dot`, so that both give the same bits.
float fused_dot(const vec4& a, const vec4& b) {
    return std::fma(a.w, b.w, std::fma(a.z, b.z, std::fma(a.y, b.y, a.x * b.x)));
}

ClipVertex to_clip_space(const PlacedVertices& placed, int index, const Projection& projection) {
    const vec4 world(placed.position[0][index], placed.position[1][index], placed.position[2][index],
                     placed.position[3][index]);
    const mat4 rows = glm::transpose(projection.clip_from_position);
    return {
        {fused_dot(rows[0], world), fused_dot(rows[1], world), fused_dot(rows[2], world), fused_dot(rows[3], world)},
        {placed.clip_distance[index], fused_dot(projection.clip_plane, world), world.w}};
}

/// Always from the kept end, whichever way the triangle runs along the edge.
ClipVertex cut(const ClipVertex& kept, double kept_distance, const ClipVertex& lost, double lost_distance) {
    const double span = kept_distance - lost_distance;
    const double of_kept = -lost_distance / span;
    const double of_lost = kept_distance / span;
    return {kept.clip * of_kept + lost.clip * of_lost, kept.distances * of_kept + lost.distances * of_lost};
}

ScreenVertex project(const vec4& clip, const Viewport& viewport) {
    const float nearness = 1 / clip.w;
    const auto snap = [&](float coordinate, float scale) {
        return static_cast<int>(
            std::nearbyint(std::clamp(coordinate * nearness * scale, -Viewport::reach, Viewport::reach)));
    };
    return {viewport.center + ivec2(snap(clip.x, viewport.scale.x), snap(clip.y, viewport.scale.y)), clip.z * nearness};
}

}  // namespace

ScreenPolygon clip_and_project(const PlacedVertices& placed, const std::array<int, 3>& corners,
                               const Projection& projection, const Viewport& viewport) {
    ClipVertex storage[2][ScreenPolygon::capacity];
    ClipVertex* polygon = storage[0];
    ClipVertex* before = storage[1];
    int count = 0;
    for (const int corner : corners) {
        polygon[count] = to_clip_space(placed, corner, projection);
        if (!polygon[count++].finite()) return {};
    }

    // Sutherland and Hodgman: walk round the polygon once for each plane.
#pragma GCC unroll 9
    for (int plane = 0; plane < plane_count; ++plane) {
        const auto outside = [&](const ClipVertex& vertex) { return vertex.distance(plane, viewport) < 0; };
        if (std::none_of(polygon, polygon + count, outside)) continue;

        std::swap(before, polygon);
        const int count_before = count;
        count = 0;
        for (int i = 0; i < count_before; ++i) {
            const ClipVertex& from = before[i];
            const ClipVertex& to = before[i + 1 < count_before ? i + 1 : 0];
            const double from_distance = from.distance(plane, viewport);
            const double to_distance = to.distance(plane, viewport);
            if (from_distance >= 0 && count < ScreenPolygon::capacity) polygon[count++] = from;
            if (count == ScreenPolygon::capacity) break;
            if (from_distance > 0 && to_distance < 0) polygon[count++] = cut(from, from_distance, to, to_distance);
            if (from_distance < 0 && to_distance > 0) polygon[count++] = cut(to, to_distance, from, from_distance);
        }
    }

    ScreenPolygon result;
    for (; result.count < count; ++result.count) {
        const vec4 clip(polygon[result.count].clip);
        if (!(clip.w >= least_w)) return {};
        result.vertices[result.count] = project(clip, viewport);
    }
    return result;
}

}  // namespace tessera::inline TESSERA_ISA
