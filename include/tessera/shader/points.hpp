#pragma once

#include <tessera/shader/batches.hpp>
#include <tessera/shader/footprint.hpp>
#include <tessera/shader/wide/memory.hpp>

namespace tessera::inline TESSERA_ISA {

/// One vector of a batch's points. `Columns` reads a row of a table at the triangle of each.
template <class Columns>
struct PointsOf {
    using Corners = float[3][TriangleTable::stride];

    const TriangleTable& triangles;
    const PointBatch& batch;
    int first;
    Columns columns;

    [[nodiscard]] TESSERA_INLINE Vec2 pixel() const {
        const Int codes = Int::load(batch.points + first);
        return Vec2(to_float(codes & 63), to_float(codes >> 6 & 63)) + batch.first_center;
    }
    [[nodiscard]] TESSERA_INLINE Float fog() const { return Float::load(batch.fog + first); }
    [[nodiscard]] TESSERA_INLINE Bool front_facing() const { return columns.read(triangles.front_facing) > 0; }

    [[nodiscard]] TESSERA_INLINE Float interpolate(const Corners& value) const {
        const Vec2 weight = pair(batch.weight);
        return fma(columns.read(value[2]), weight.y, fma(columns.read(value[1]), weight.x, columns.read(value[0])));
    }

    /// The change of a value over one pixel, across and down.
    [[nodiscard]] TESSERA_INLINE Vec2 gradient(const Corners& value) const {
        const Vec2 differences(columns.read(value[1]), columns.read(value[2]));
        return {dot(differences, pair(batch.weight_across)), dot(differences, pair(batch.weight_down))};
    }

    /// Of the two values in `rows`.
    [[nodiscard]] TESSERA_INLINE Footprint footprint(const Corners* rows) const {
        const Vec2 of_u = gradient(rows[0]);
        const Vec2 of_v = gradient(rows[1]);
        return {{interpolate(rows[0]), interpolate(rows[1])}, {of_u.x, of_v.x}, {of_u.y, of_v.y}};
    }

    [[nodiscard]] TESSERA_INLINE Vec3 position_world(PositionSpace space, const View& view) const {
        const auto& rows = triangles.position;
        const Vec3 place(interpolate(rows[0]), interpolate(rows[1]), interpolate(rows[2]));
        if (space == PositionSpace::World) return place;
        const Vec4 given(place, interpolate(rows[3]));
        const Vec4 world = space == PositionSpace::Clip ? view.world_from_clip * given : given;
        return world.xyz() * (1 / world.w);
    }

    /// Calls `read` with these points. It is compiled twice, since those on one triangle need no permutations.
    template <class Read>
    [[nodiscard]] TESSERA_INLINE auto with_fewest_loads(const Read& read) const {
        const int only = batch.triangle(first);
        if (only != batch.triangle(first + lane_count - 1)) return read(*this);
        return read(PointsOf<OnePlace<lane_count>>{triangles, batch, first, {only}});
    }

    [[nodiscard]] TESSERA_INLINE Vec2 pair(const float (&rows)[2][PointBatch::stride]) const {
        return {Float::load(rows[0] + first), Float::load(rows[1] + first)};
    }
};

/// Each on its own triangle.
using Points = PointsOf<Window<lane_count>>;

TESSERA_INLINE Points points_at(const TriangleTable& triangles, const PointBatch& batch, int first) {
    return {triangles, batch, first, Window<lane_count>::rising(batch.points + first, PointBatch::triangle_shift)};
}

/// `action` is compiled twice, since a batch that lies on one triangle needs no permutations.
template <class Action>
TESSERA_INLINE void for_each_vector(const TriangleTable& triangles, const PointBatch& batch, const Action& action) {
    const int count = batch.count;
    if (const int only = batch.triangle(0); only == batch.triangle(count - 1)) {
        for (int first = 0; first < count; first += lane_count)
            action(PointsOf<OnePlace<lane_count>>{triangles, batch, first, {only}});
    } else {
        for (int first = 0; first < count; first += lane_count) action(points_at(triangles, batch, first));
    }
}

}  // namespace tessera::inline TESSERA_ISA
