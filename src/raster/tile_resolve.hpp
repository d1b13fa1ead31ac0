#pragma once

#include "raster/output.hpp"
#include "raster/tile_buffers.hpp"
#include "raster/tone_mapping.hpp"

namespace tessera::inline TESSERA_ISA {

/// The MSAA resolve. Light is averaged as it is. For a picture that is shown, each sample is tone mapped first, or the
/// edge of anything bright would be as jagged as with one sample.
template <int Samples>
class TileResolve {
public:
    void write_colors(const TileBuffers<Samples>& buffers, ivec2 corner, const Rect& tile_area, const Output& output,
                      const Display& display) {
        const Rect area = tile_area.clipped(output.region);
        if (area.empty()) return;
        const auto light = [&](int sample, int block) __attribute__((always_inline)) {
            return BlockColor::load(sample == 0 ? buffers.color[block] : buffers.split[block]->color[sample - 1]);
        };
        if (output.takes_light())
            write_light(output, corner, area, Samples == 1 ? buffers.color : means(buffers, corner, area, light));
        if (output.bytes == nullptr) return;

        const auto exposed = [&, exposure = display.exposure, opaque = display.opaque ](int sample, int block)
            __attribute__((always_inline)) {
            const BlockColor color = light(sample, block);
            return BlockColor{min(color.r * exposure, 1), min(color.g * exposure, 1), min(color.b * exposure, 1),
                              opaque ? 1 : color.a};
        };
        const auto toned = [&](int sample, int block) {
            const float* bare = sample == 0 ? buffers.bare[block] : buffers.split[block]->bare[sample - 1];
            return tone_map(display, light(sample, block), Float16::load(bare));
        };
        const bool is_ready = Samples == 1 && display.only_clamps();  // The encoder clamps too.
        const BlockColor::Rows* shown = is_ready                      ? buffers.color
                                        : display.tracks_background() ? means(buffers, corner, area, toned)
                                                                      : means(buffers, corner, area, exposed);
        write_shown(output, corner, area, shown, display.color_space);
    }

private:
    /// Pairs are added first, so that equal samples give exactly their own value.
    template <int Count, class Source>
    TESSERA_INLINE static BlockColor sum(int first, int block, const Source& color_of) {
        if constexpr (Count == 1) {
            return color_of(first, block);
        } else {
            const BlockColor a = sum<Count / 2>(first, block, color_of);
            const BlockColor b = sum<Count / 2>(first + Count / 2, block, color_of);
            return {a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
        }
    }

    template <class Source>
    const BlockColor::Rows* means(const TileBuffers<Samples>& buffers, ivec2 corner, const Rect& area,
                                  const Source& color_of) {
        for_each_block(
            corner, area, [&](int block) __attribute__((always_inline)) {
                if (!buffers.is_split(block)) return color_of(0, block).store(means_[block]);
                const BlockColor total = sum<Samples>(0, block, color_of);
                constexpr float share = 1.0F / Samples;
                BlockColor{total.r * share, total.g * share, total.b * share, total.a * share}.store(means_[block]);
            });
        return means_;
    }

    alignas(64) BlockColor::Rows means_[tile_blocks];
};

}  // namespace tessera::inline TESSERA_ISA
