#pragma once

#include <array>
#include <deque>
#include <span>

#include "raster/blend.hpp"
#include "raster/prefetch.hpp"
#include "raster/quads.hpp"
#include "raster/shading_unit.hpp"
#include "raster/tile_buffers.hpp"

namespace tessera::inline TESSERA_ISA {

/// Shades the stamps of one draw in one tile. It packs their pixels into full vectors, whatever the size of the
/// triangles, and deals the results back to the blocks in order.
template <int Samples>
class Painter {
public:
    void begin(const Pass& pass) {
        unit_.begin(pass);
        tracks_background_ = pass.display.tracks_background();
    }

    void paint(const DrawCall& draw, std::span<Stamp<Samples>> stamps, ivec2 corner, TileBuffers<Samples>& buffers,
               Statistics& statistics) {
        const float ceiling = draw.bindings.view->ceiling();
        in_quads_ = draw.program().needs_quads;
        const Target frame{buffers.color, tracks_background_ ? buffers.bare : nullptr, draw.background_left()};
        if (draw.bindings.picture != nullptr) prefetch_under(*draw.bindings.picture, stamps, corner);
        for_each_batch(draw, stamps, corner, [&](std::span<Stamp<Samples>> batch) {
            const auto replace = [&](const Target& target) {
                is_sparse(batch.size()) ? scatter(target) : merge(batch, buffers, target, Replace{});
            };
            unit_.shade();
            statistics.shaded_points += unit_.batch().count;
            statistics.shaded_lanes += (unit_.batch().count + lane_count - 1) / lane_count * lane_count;
            if (Replace::serves(draw.state())) {
                replace(frame);
            } else if (AlphaOver::serves(draw.state())) {
                merge(batch, buffers, frame, AlphaOver{ceiling});
            } else if (AlphaWeighted::serves(draw.state())) {
                merge(batch, buffers, frame, AlphaWeighted(*draw.state().blend, ceiling));
            } else {
                merge(batch, buffers, frame, AnyBlend(draw.state(), ceiling));
            }
            if (Samples > 1 || draw.data == nullptr) return;
            unit_.shade_data();
            replace({buffers.data});
        });
    }

    [[nodiscard]] ShadingUnit& unit() { return unit_; }

    using BlockDepths = std::array<float, 16>;

    /// Takes the samples of discarded pixels out of the candidates. Depths that the shader gives are added to `depths`.
    template <class AnyStamp>
    void cut_out(const DrawCall& draw, std::span<AnyStamp> stamps, ivec2 corner, std::deque<BlockDepths>& depths) {
        const Program& program = draw.program();
        for_each_batch(draw, stamps, corner, [&](std::span<AnyStamp> batch) {
            unit_.cut_out();
            int first = 0;
            for (AnyStamp& stamp : batch) {
                const BlockPoints points(Bits::pixels(stamp.samples), program.needs_quads);
                stamp.samples &= Bits::all_of((points.read(unit_.batch().kept + first) > 0).bits());
                if (program.writes_depth) {
                    clamp(points.read(unit_.batch().depth + first), 0, 1).store(depths.emplace_back().data());
                    stamp.own_depths = depths.back().data();
                }
                first += points.count();
            }
        });
    }

private:
    using Bits = SampleBits<Samples>;

    /// The first samples of a tile's blocks.
    struct Target {
        BlockColor::Rows* colors;
        float (*bare)[16] = nullptr;  ///< If the background is tracked.
        vec2 background_left{0};      ///< As in `DrawCall`.
    };

    /// Loads the unit with as many triangles as it holds, and then with batch after batch of their points.
    template <class AnyStamp, class Action>
    TESSERA_INLINE void for_each_batch(const DrawCall& draw, std::span<AnyStamp> stamps, ivec2 corner,
                                       const Action& action) {
        const bool in_quads = draw.program().needs_quads;
        const Int16 order = Int16::load(in_quads ? BlockQuads::pixel_of_lane : lane_numbers);
        const Int16 pixels_of_block = (order >> 2) << 6 | (order & 3);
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
                    const std::uint32_t lanes = in_quads ? BlockQuads(pixels).lanes() : pixels;
                    store_packed(pixels_of_block + PointBatch::point(place, block_corner(next->block)), lanes,
                                 unit_.points() + count);
                    count += std::popcount(lanes);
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
        if (stays_in_cache(*draw.mesh)) return stamp;
        for (std::ptrdiff_t ahead = 0; ahead < std::min<std::ptrdiff_t>(end - stamp, 96); ahead += 2)
            prefetch(draw.mesh->data().indices.data() + std::size_t{3} * (stamp[ahead].triangle >> 1));
        return stamp;
    }

    /// Whether the batch has so few points in each stamp that `scatter` is quicker than `merge`.
    [[nodiscard]] bool is_sparse(std::size_t stamps) {
        return Samples == 1 && !in_quads_ && std::size_t{1} * unit_.batch().count * native::width < 40 * stamps;
    }

    void scatter(const Target target) {
        const PointBatch& batch = unit_.batch();
        for (int i = 0, count = batch.count; i < count; ++i) {
            const std::int32_t point = batch.points[i];
            const int block = (point >> 4 & 0xF0) | (point >> 2 & 0x0F);
            const int lane = (point >> 4 & 0xC) | (point & 3);
#pragma GCC unroll 4
            for (int channel = 0; channel < 4; ++channel) target.colors[block][channel][lane] = batch.color[channel][i];
            if (target.bare != nullptr) target.bare[block][lane] *= target.background_left.x;
        }
    }

    template <class Blender>
    void merge(std::span<Stamp<Samples>> stamps, TileBuffers<Samples>& buffers, const Target target,
               const Blender blender) {
        const auto& shaded = unit_.batch().color;
        const bool in_quads = in_quads_;
        const bool all_full = unit_.batch().count == 16 * std::ssize(stamps);  // As within a large triangle.
        const bool tracks_background = target.bare != nullptr;
        const auto background_left = [left = target.background_left](Float16 alpha) __attribute__((always_inline)) {
            return left.y == 0 ? left.x : fma(alpha, left.y, left.x);
        };
        int first = 0;
        for (const Stamp<Samples>& stamp : stamps) {
            const unsigned block = stamp.block;
            BlockColor::Rows& color = target.colors[block];
            float* bare = buffers.bare[block];
            if (all_full && stamp.samples == Bits::all_of(0xFFFF) && !buffers.is_split(block)) {
                const BlockColor source = BlockPoints::read_whole(shaded[0] + first, in_quads);
                blender(source, BlockColor::load(color)).store(color);
                if (tracks_background) (Float16::load(bare) * background_left(source.a)).store(bare);
                first += 16;
                continue;
            }
            const std::uint32_t pixels = Bits::pixels(stamp.samples);
            const BlockPoints points(pixels, in_quads);
            const BlockColor source{points.read(shaded[0] + first), points.read(shaded[1] + first),
                                    points.read(shaded[2] + first), points.read(shaded[3] + first)};
            first += points.count();

            const auto blend = [&](int sample, BlockColor::Rows& own, float* own_bare) __attribute__((always_inline)) {
                const Bool16 won = Bool16::from_bits(Bits::of_sample(stamp.samples, sample));
                const BlockColor frame = BlockColor::load(own);
                const BlockColor blended = blender(source, frame);
                BlockColor{select(won, blended.r, frame.r), select(won, blended.g, frame.g),
                           select(won, blended.b, frame.b), select(won, blended.a, frame.a)}
                    .store(own);
                if (!tracks_background) return;
                const Float16 before = Float16::load(own_bare);
                select(won, before * background_left(source.a), before).store(own_bare);
            };
            if (Samples > 1 && stamp.samples != Bits::all_of(pixels) && !buffers.is_split(block))
                buffers.split_block(block, tracks_background);
            if (buffers.is_split(block)) {
                auto& split = *buffers.split[block];
                for (int other = 0; other < Samples - 1; ++other)
                    blend(other + 1, split.color[other], split.bare[other]);
            }
            blend(0, color, bare);
        }
    }

    ShadingUnit unit_;
    bool tracks_background_ = false;
    bool in_quads_ = false;
};

}  // namespace tessera::inline TESSERA_ISA
