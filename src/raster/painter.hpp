#pragma once

#include <span>

#include "raster/blend.hpp"
#include "raster/shading_unit.hpp"
#include "raster/tile_buffers.hpp"

namespace tessera::inline TESSERA_ISA {

/// Shades the stamps of one draw in one tile. It packs their pixels into full vectors, whatever the size of the
/// triangles, and deals the results back to the blocks in order.
template <int Samples>
class Painter {
public:
    void begin(const Pass& pass) { unit_.begin(pass); }

    void paint(const DrawCall& draw, std::span<Stamp<Samples>> stamps, ivec2 corner, TileBuffers<Samples>& buffers,
               Statistics& statistics) {
        const float ceiling = draw.bindings.view->unbounded ? 65504 : 1;
        for_each_batch(draw, stamps, corner, [&](std::span<Stamp<Samples>> batch) {
            unit_.shade();
            statistics.shaded_points += unit_.batch().count;
            statistics.shaded_lanes += (unit_.batch().count + lane_count - 1) / lane_count * lane_count;
            if (Replace::serves(draw.state())) {
                merge(batch, buffers, Replace{});
            } else if (AlphaOver::serves(draw.state())) {
                merge(batch, buffers, AlphaOver{ceiling});
            } else {
                merge(batch, buffers, AnyBlend(draw.state(), ceiling));
            }
        });
    }

    /// Takes the samples of discarded pixels out of the stamps.
    template <class AnyStamp>
    void cut_out(const DrawCall& draw, std::span<AnyStamp> stamps, ivec2 corner) {
        for_each_batch(draw, stamps, corner, [&](std::span<AnyStamp> batch) {
            unit_.cut_out();
            const float* kept = unit_.batch().kept;
            for (AnyStamp& stamp : batch) {
                const std::uint32_t pixels = Bits::pixels(stamp.samples);
                stamp.samples &= Bits::all_of((Window<16>::dealing(pixels).read(kept) > 0).bits());
                kept += std::popcount(pixels);
            }
        });
    }

private:
    using Bits = SampleBits<Samples>;

    /// Loads the unit with as many triangles as it holds, and then with batch after batch of their points.
    template <class AnyStamp, class Action>
    TESSERA_INLINE void for_each_batch(const DrawCall& draw, std::span<AnyStamp> stamps, ivec2 corner,
                                       const Action& action) {
        const Int16 pixels_of_block = Int16::load(lane_rows) << 6 | Int16::load(lane_columns);
        AnyStamp* next = stamps.data();
        AnyStamp* const end = next + stamps.size();
        while (next != end) {
            AnyStamp* const loaded_end = load_triangles(draw, next, end);
            int place = 0;
            std::int32_t triangle = next->triangle;
            while (next != loaded_end) {
                AnyStamp* const first = next;
                int count = 0;
                for (; next != loaded_end && count < PointBatch::capacity; ++next) {
                    place += next->triangle != triangle ? 1 : 0;
                    triangle = next->triangle;
                    const std::uint32_t pixels = Bits::pixels(next->samples);
                    store_packed(pixels_of_block + PointBatch::point(place, block_corner(next->block)), pixels,
                                 unit_.points() + count);
                    count += std::popcount(pixels);
                }
                unit_.load_points(count, corner);
                action(std::span<AnyStamp>(first, next));
            }
        }
    }

    /// Returns the end of the stamps whose triangles were loaded.
    template <class AnyStamp>
    AnyStamp* load_triangles(const DrawCall& draw, AnyStamp* stamp, AnyStamp* end) {
        std::int32_t triangles[TriangleTable::capacity];
        int last = 0;
        std::int32_t triangle = stamp->triangle;
        for (; stamp != end; ++stamp) {
            const int place = last + (stamp->triangle != triangle ? 1 : 0);
            if (place == TriangleTable::capacity) break;
            last = place;
            triangles[place] = triangle = stamp->triangle;
        }
        unit_.load_triangles(draw, triangles, last + 1);
        return stamp;
    }

    template <class Blender>
    void merge(std::span<Stamp<Samples>> stamps, TileBuffers<Samples>& buffers, const Blender blender) const {
        const auto& shaded = unit_.batch().color;
        const bool all_full = unit_.batch().count == 16 * std::ssize(stamps);  // As within a large triangle.
        int first = 0;
        for (const Stamp<Samples>& stamp : stamps) {
            const unsigned block = stamp.block;
            if (all_full && (Samples == 1 || (stamp.samples == Bits::all_of(0xFFFF) && !buffers.split[block]))) {
                const BlockColor source{Float16::load(shaded[0] + first), Float16::load(shaded[1] + first),
                                        Float16::load(shaded[2] + first), Float16::load(shaded[3] + first)};
                blender(source, BlockColor::load(buffers.color[0][block])).store(buffers.color[0][block]);
                first += 16;
                continue;
            }
            const std::uint32_t pixels = Bits::pixels(stamp.samples);
            const auto window = Window<16>::dealing(pixels);
            const BlockColor source{window.read(shaded[0] + first), window.read(shaded[1] + first),
                                    window.read(shaded[2] + first), window.read(shaded[3] + first)};
            first += std::popcount(pixels);

            const auto blend_into = [&](int sample, const BlockColor& frame) __attribute__((always_inline)) {
                const Bool16 won = Bool16::from_bits(Bits::of_sample(stamp.samples, sample));
                const BlockColor blended = blender(source, frame);
                BlockColor{select(won, blended.r, frame.r), select(won, blended.g, frame.g),
                           select(won, blended.b, frame.b), select(won, blended.a, frame.a)}
                    .store(buffers.color[sample][block]);
            };
            if (Samples == 1 || (!buffers.split[block] && stamp.samples == Bits::all_of(pixels))) {
                blend_into(0, BlockColor::load(buffers.color[0][block]));
                continue;
            }
            // The first sample goes last, since a block that is only now being split starts from it everywhere.
            const int own_plane = buffers.split[block] ? ~0 : 0;
            buffers.split[block] = true;
            for (int sample = Samples - 1; sample >= 0; --sample)
                blend_into(sample, BlockColor::load(buffers.color[sample & own_plane][block]));
        }
    }

    ShadingUnit unit_;
};

}  // namespace tessera::inline TESSERA_ISA
