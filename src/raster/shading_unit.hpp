#pragma once

#include <tessera/raster/pass.hpp>

#include "raster/viewport.hpp"

namespace tessera::inline TESSERA_ISA {

/// Runs an effect on points that are known to be visible. The result at a point depends on its triangle and its pixel
/// alone, so it does not matter which points are shaded together.
///
/// Load some triangles, then any number of batches of points on them, shading each batch in turn.
class ShadingUnit {
public:
    void begin(const Pass& pass);

    /// Runs the vertex stage. Triangles are numbered as in `Stamp`.
    void load_triangles(const DrawCall& draw, const std::int32_t* triangles, int count);

    /// Where to list the points of a batch. They come in order of triangle, and skip none.
    [[nodiscard]] std::int32_t* points() { return batch_.points; }

    /// Finds the barycentric coordinates of the listed points, whose pixels count from `corner`. For a program that
    /// needs quads, they are whole quads.
    void load_points(int count, ivec2 corner);

    /// In its place, for a program that interpolates nothing.
    void load_pixels(int count, ivec2 corner);

    void shade() { draw_->program().fragment(draw_->bindings, table_, batch_); }
    void shade_data() { draw_->data->fragment(data_bindings(), table_, batch_); }
    void cut_out() { draw_->program().cut_out(draw_->bindings, table_, batch_); }
    void shade(Watcher& watcher) { draw_->program().watch(draw_->bindings, table_, batch_, watcher); }

    [[nodiscard]] const TriangleTable& triangles() const { return table_; }
    [[nodiscard]] PointBatch& batch() { return batch_; }

private:
    using Row = float[TriangleTable::stride];

    /// Three functions of the pixel, each `across · x + down · y + constant` from `origin`. The first two are the
    /// weights of corners 1 and 2 times the third.
    struct alignas(64) Planes {
        Row origin[2];
        Row functions[3][3];
    };

    void find_planes(int first);

    [[nodiscard]] Bindings data_bindings() const {
        Bindings bound = draw_->bindings;
        bound.program = draw_->data;
        return bound;
    }

    const DrawCall* draw_ = nullptr;
    std::int32_t lone_triangle_ = -1;  ///< If just one is loaded. A large one is asked for in tile after tile.
    Viewport viewport_{ivec2(1)};
    int samples_ = 1;
    Planes planes_{};
    TriangleTable table_{};
    PointBatch batch_{};
};

}  // namespace tessera::inline TESSERA_ISA
