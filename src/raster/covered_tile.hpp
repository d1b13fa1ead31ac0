#pragma once

#include "raster/blend.hpp"
#include "raster/byte_encoding.hpp"
#include "raster/quads.hpp"
#include "raster/shading_unit.hpp"
#include "raster/tile_resolve.hpp"

namespace tessera::inline TESSERA_ISA {

/// The shortcut for a tile that holds nothing but one triangle, which covers it, as a Shadertoy's does. It needs no
/// clear, no depths and no stamps, and each batch goes from the shader to the output while it is in the first cache.
class CoveredTile {
public:
    static bool serves(const Pass& pass, const DrawCall& draw) {
        const RenderState& state = draw.state();
        return pass.samples == 1 && state.depth_test == Compare::Always && !state.stencil && !draw.cuts_out() &&
               draw.peel == DepthPeel::None && draw.sort_group == 0 && pass.output.depths == nullptr &&
               pass.output.stencils == nullptr && pass.output.ids == nullptr && pass.data == nullptr &&
               !pass.display.tracks_background();
    }

    /// `unit` holds the triangle. `buffers` only lends its memory.
    CoveredTile(const Pass& pass, const DrawCall& draw, ShadingUnit& unit, TileBuffers<1>& buffers,
                TileResolve<1>& resolve)
        : pass_(pass), draw_(draw), unit_(unit), buffers_(buffers), resolve_(resolve) {}

    /// Returns the number of points that it shaded.
    int paint(const Rect& area) {
        const Rect blocks{area.min / 4, (area.max + 3) / 4};
        const Output& output = pass_.output;
        const bool is_plain = output.bytes != nullptr && !output.takes_light() && pass_.display.only_clamps();
        const Rect wanted = area.clipped(output.region);
        const bool needs_weights = draw_.program().interpolates || (draw_.bindings.view->fog && draw_.state().fog);
        for (int row = blocks.min.y; row < blocks.max.y; row += batch_rows) {
            for (int column = blocks.min.x; column < blocks.max.x; column += batch_columns) {
                const ivec2 size = glm::min(ivec2(batch_columns, batch_rows), blocks.max - ivec2(column, row));
                if (size != size_) list_points(size);
                const Rect pixels{4 * ivec2(column, row), 4 * (ivec2(column, row) + size)};
                const int count = 16 * size.x * size.y;
                needs_weights ? unit_.load_points(count, pixels.min) : unit_.load_pixels(count, pixels.min);
                unit_.shade();
                is_plain&& pixels.clipped(wanted) == pixels ? write_bytes(pixels.min) : write_any(pixels, area);
            }
        }
        return 16 * blocks.size().x * blocks.size().y;
    }

private:
    // In blocks. They are listed column by column, so the lanes that run together make nearly a square, and mostly take
    // the same branches.
    static constexpr int batch_rows = 2;
    static constexpr int batch_columns = PointBatch::capacity / (16 * batch_rows);

    void list_points(ivec2 size) {
        size_ = size;
        const Int16 order = Int16::load(draw_.program().needs_quads ? BlockQuads::pixel_of_lane : lane_numbers);
        const Int16 pixels_of_block = (order >> 2) << 6 | (order & 3);
        for (int i = 0; i < size.x * size.y; ++i)
            (pixels_of_block + PointBatch::point(0, 4 * ivec2(i / size.y, i % size.y))).store(unit_.points() + 16 * i);
    }

    /// Calls `take(column, row, color)` with each block of the batch, blended over the background.
    template <class Take>
    TESSERA_INLINE void for_each_result(const Take& take) const {
        const BlockColor background{pass_.clear_color.r, pass_.clear_color.g, pass_.clear_color.b, pass_.clear_color.a};
        const bool in_quads = draw_.program().needs_quads;
        const ivec2 size = size_;
        const auto with = [&](const auto blender) __attribute__((always_inline)) {
            for (int row = 0; row < size.y; ++row) {
                const float* shaded = unit_.batch().color[0] + 16 * row;
                for (int column = 0; column < size.x; ++column, shaded += 16 * size.y)
                    take(column, row, blender(BlockPoints::read_whole(shaded, in_quads), background));
            }
        };
        const float ceiling = draw_.bindings.view->ceiling();
        if (Replace::serves(draw_.state())) return with(Replace{});
        if (AlphaOver::serves(draw_.state())) return with(AlphaOver{ceiling});
        with(AnyBlend(draw_.state(), ceiling));
    }

    /// For a batch that lies wholly within an output of bytes.
    void write_bytes(ivec2 corner) const {
        Rgba8* const first = pass_.output.bytes + pass_.output.index_of(corner);
        const std::ptrdiff_t stride = pass_.output.region.size().x;
        const ColorSpace space = pass_.display.color_space;
        for_each_result([=](int column, int row, const BlockColor& color) __attribute__((always_inline)) {
            to_bytes(color, space).copy_rows(first + 4 * (row * stride + column), stride);
        });
    }

    void write_any(const Rect& pixels, const Rect& area) const {
        for_each_result([&](int column, int row, const BlockColor& color)
                            __attribute__((always_inline)) { color.store(buffers_.color[16 * row + column]); });
        resolve_.write_colors(buffers_, pixels.min, pixels.clipped(area), pass_.output, pass_.display);
    }

    const Pass& pass_;
    const DrawCall& draw_;
    ShadingUnit& unit_;
    TileBuffers<1>& buffers_;
    TileResolve<1>& resolve_;
    ivec2 size_{0};  ///< Of the batch whose points are listed, in blocks.
};

}  // namespace tessera::inline TESSERA_ISA
