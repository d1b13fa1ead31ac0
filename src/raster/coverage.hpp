#pragma once

#include <tessera/shader/state.hpp>

#include "raster/packet.hpp"

namespace tessera::inline TESSERA_ISA {

/// Positions within a tile count from the centre of this pixel, which keeps the edge functions within 32 bits.
inline constexpr int tile_middle = max_tile_size / 2;

/// The pixels of one block, counted from the middle of the tile.
struct BlockPixels {
    Int16 x, y;

    /// Registers that hold the same columns come from the same address, so that the compiler works on them only once.
    TESSERA_INLINE explicit BlockPixels(unsigned block) : x(Uninitialized{}), y(Int16::load(table.y[block >> 4U])) {
        TESSERA_EACH_PART(Int16, x.parts[i] = native::load(table.x[block & 15U] + i * native::width % 4));
    }

private:
    struct alignas(64) Table {
        std::int32_t x[16][16];
        std::int32_t y[16][16];
    };
    static constexpr Table table = [] {
        Table result{};
        for (int line = 0; line < 16; ++line) {
            for (int lane = 0; lane < 16; ++lane) {
                result.x[line][lane] = 4 * line + lane_columns[lane] - tile_middle;
                result.y[line][lane] = 4 * line + lane_rows[lane] - tile_middle;
            }
        }
        return result;
    }();
};

/// A triangle's depth, anchored at its farthest corner. The distance from there to a sample is exact, so the result
/// does not depend on the tile.
struct DepthPlane {
    float x, y, depth, across, down;

    template <int Samples>
    [[nodiscard]] TESSERA_INLINE Float16 at(const BlockPixels& pixels, int sample) const {
        Float16 from_x = to_float(pixels.x) - x;
        Float16 from_y = to_float(pixels.y) - y;
        if constexpr (Samples > 1) {
            from_x += static_cast<float>(sample_offset(Samples, sample).x) / subpixels;
            from_y += static_cast<float>(sample_offset(Samples, sample).y) / subpixels;
        }
        return max(fma(from_x, across, fma(from_y, down, depth)), 0);
    }
};

/// The triangles of one packet, set up for one tile.
template <int Samples>
class alignas(64) Coverage {
public:
    /// A block that a triangle may touch: `256 · lane + block`, plus `all_covered` if it is known to cover every
    /// sample.
    using Visit = std::int32_t;
    static constexpr Visit all_covered = 1 << 12;
    static constexpr int lane_of(Visit visit) { return visit >> 8 & 15; }
    static constexpr int max_visits = 16 * tile_blocks;

    /// One triangle's edge functions over one block.
    struct Edges {
        Int16 first, second, third;
    };

    /// Lists the blocks to visit, triangle after triangle, and returns their number. `visits` needs 16 to spare.
    /// `corner` is the tile's top-left pixel, and `wanted` the part of the tile that has to be drawn.
    int set_up(const Packet& packet, ivec2 corner, const Rect& wanted, const DepthOffset& offset, Visit* visits) {
        const Corners c = Corners::of(packet);
        const PixelBounds bounds = c.bounds(Samples, wanted);
        const ivec2 middle = (corner + tile_middle) * subpixels + subpixels / 2;
        const Float16 area = c.area();
        const Bool16 clockwise = area > 0;
        set_up_edge(0, c.x0 - middle.x, c.y0 - middle.y, c.x1 - c.x0, c.y1 - c.y0, clockwise);
        set_up_edge(1, c.x1 - middle.x, c.y1 - middle.y, c.x2 - c.x1, c.y2 - c.y1, clockwise);
        set_up_edge(2, c.x2 - middle.x, c.y2 - middle.y, c.x0 - c.x2, c.y0 - c.y2, clockwise);
        set_up_depth(packet, c, area, middle, offset);

        const Int16 left = (bounds.left - corner.x) >> 2;
        const Int16 top = (bounds.top - corner.y) >> 2;
        const Int16 more_columns = ((bounds.right - corner.x) >> 2) - left;
        const Int16 more_rows = ((bounds.bottom - corner.y) >> 2) - top;
        const Int16 first = Int16::load(lane_numbers) << 8 | top << 4 | left;
        if ((bounds.any && max(more_columns, more_rows) > 1).bits() == 0) {
            return list_small(first, more_columns, more_rows, bounds.any, visits);
        }
        return list_large(first, more_columns, more_rows, bounds.any, visits);
    }

    [[nodiscard]] TESSERA_INLINE Edges edges(int lane, const BlockPixels& pixels) const {
        return {edge_at(0, lane, pixels.x, pixels.y), edge_at(1, lane, pixels.x, pixels.y),
                edge_at(2, lane, pixels.x, pixels.y)};
    }

    [[nodiscard]] TESSERA_INLINE Bool16 covered(int lane, const Edges& e, int sample) const {
        return signs(lane, e, base_[sample]) > -1;
    }

    [[nodiscard]] TESSERA_INLINE DepthPlane depth(int lane) const {
        return {depth_[0][lane], depth_[1][lane], depth_[2][lane], depth_[3][lane], depth_[4][lane]};
    }

private:
    /// Negative where any of the three is.
    [[nodiscard]] TESSERA_INLINE static Int16 signs(int lane, const Edges& e, const std::int32_t (&base)[3][16]) {
        return (e.first + base[0][lane]) | (e.second + base[1][lane]) | (e.third + base[2][lane]);
    }

    [[nodiscard]] TESSERA_INLINE Int16 edge_at(int edge, int lane, Int16 x, Int16 y) const {
        return x * across_[edge][lane] + y * down_[edge][lane];
    }

    /// The edge function E = a·(x − x₀) + b·(y − y₀) takes 48 bits. A step of one pixel adds 256·a, so only ⌊E / 256⌋
    /// matters, and that fits in 32 bits wherever the edge comes near the tile. A float gives its upper bits, and
    /// wrapping integer arithmetic its lower ones, exactly. For an edge that is far away, only the sign is right.
    TESSERA_INLINE void set_up_edge(int edge, Int16 x, Int16 y, Int16 run, Int16 rise, Bool16 clockwise) {
        const Int16 a = select(clockwise, -rise, rise);
        const Int16 b = select(clockwise, run, -run);
        const Bool16 top_or_left = a > 0 || (a == 0 && b > 0);
        const Float16 rough = fma(to_float(a), to_float(x), to_float(b) * to_float(y)) * (-1.0F / subpixels);
        const Int16 estimate = truncate_to_int(clamp(rough, -0x1p30F, 0x1p30F));
        const Int16 rest = select(top_or_left, Int16(0), -1) - a * x - b * y - (estimate << subpixel_bits);
        a.store(across_[edge]);
        b.store(down_[edge]);

        Int16 highest = -0x7FFFFFFF;
        Int16 lowest = 0x7FFFFFFF;
#pragma GCC unroll 8
        for (int sample = 0; sample < Samples; ++sample) {
            const ivec2 offset = sample_offset(Samples, sample);
            const Int16 base = estimate + ((Samples == 1 ? rest : rest + a * offset.x + b * offset.y) >> subpixel_bits);
            base.store(base_[sample][edge]);
            highest = max(highest, base);
            lowest = min(lowest, base);
        }
        const Int16 uphill = max(a, 0) + max(b, 0);
        (highest + (uphill << 1) + uphill).store(highest_in_block_[edge]);
        const Int16 downhill = a + b - uphill;
        (lowest + (downhill << 1) + downhill).store(lowest_in_block_[edge]);
    }

    TESSERA_INLINE void set_up_depth(const Packet& packet, const Corners& c, Float16 area, ivec2 middle,
                                     const DepthOffset& offset) {
        const Float16 z0 = Float16::load(packet.depth[0]);
        const Float16 z1 = Float16::load(packet.depth[1]);
        const Float16 z2 = Float16::load(packet.depth[2]);
        const Bool16 at_2 = z2 < min(z0, z1);
        const Bool16 at_1 = z1 < z0;
        const auto turned = [&](auto v0, auto v1, auto v2) __attribute__((always_inline)) {
            return select(at_2, v2, select(at_1, v1, v0));
        };
        const Int16 x = turned(c.x0, c.x1, c.x2);
        const Int16 y = turned(c.y0, c.y1, c.y2);
        Float16 z = turned(z0, z1, z2);
        const Float16 next_z = turned(z1, z2, z0) - z;
        const Float16 last_z = turned(z2, z0, z1) - z;
        const Float16 per_area = subpixels / area;
        Float16 across = difference_of_products(next_z, to_float(turned(c.y2, c.y0, c.y1) - y), last_z,
                                                to_float(turned(c.y1, c.y2, c.y0) - y)) *
                         per_area;
        Float16 down = difference_of_products(last_z, to_float(turned(c.x1, c.x2, c.x0) - x), next_z,
                                              to_float(turned(c.x2, c.x0, c.x1) - x)) *
                       per_area;
        if (offset != DepthOffset{}) {
            const float scale = 1 - offset.units * depth_offset_unit;
            z = z * scale - max(abs(across), abs(down)) * offset.slope;
            across *= scale;
            down *= scale;
        }
        (to_float(x - middle.x) * (1.0F / subpixels)).store(depth_[0]);
        (to_float(y - middle.y) * (1.0F / subpixels)).store(depth_[1]);
        z.store(depth_[2]);
        across.store(depth_[3]);
        down.store(depth_[4]);
    }

    /// For triangles within 2×2 blocks. Each gets four slots, of which those that it needs are kept, without a branch.
    TESSERA_INLINE static int list_small(Int16 first, Int16 more_columns, Int16 more_rows, Bool16 any, Visit* visits) {
        alignas(64) Visit slots[64];
        const Bool16 wide = any && more_columns > 0;
        const Bool16 tall = any && more_rows > 0;
        Records<16>{select(any, first, -1), select(wide, first + 1, -1), select(tall, first + 16, -1),
                    select(wide && tall, first + 17, -1)}
            .store(slots);
        int count = 0;
        for (int i = 0; i < 64; i += 16)
            count += keep(Int16::load(slots + i), (Int16::load(slots + i) > -1).bits(), visits + count);
        return count;
    }

    /// Tests 4×4 blocks at a time against the edges.
    TESSERA_INLINE int list_large(Int16 first, Int16 more_columns, Int16 more_rows, Bool16 any, Visit* visits) const {
        alignas(64) std::int32_t boxes[3][16];
        first.store(boxes[0]);
        more_columns.store(boxes[1]);
        more_rows.store(boxes[2]);
        int count = 0;
        for (std::uint32_t lanes = any.bits(); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            const Int16 corner = (Int16::load(lane_rows) << 4) + Int16::load(lane_columns) + boxes[0][lane];
            const Int16 x = (Int16::load(lane_columns) << 2) + (4 * (boxes[0][lane] & 15) - tile_middle);
            const Int16 y = (Int16::load(lane_rows) << 2) + (4 * (boxes[0][lane] >> 4 & 15) - tile_middle);
            const Edges start{edge_at(0, lane, x, y), edge_at(1, lane, x, y), edge_at(2, lane, x, y)};
            for (int row = 0; row <= boxes[2][lane]; row += 4) {
                for (int column = 0; column <= boxes[1][lane]; column += 4) {
                    const auto moved = [&](int edge) {
                        return 4 * (column * across_[edge][lane] + row * down_[edge][lane]);
                    };
                    const Edges e{start.first + moved(0), start.second + moved(1), start.third + moved(2)};
                    const Int16 in_box = (boxes[1][lane] - column - Int16::load(lane_columns)) |
                                         (boxes[2][lane] - row - Int16::load(lane_rows));
                    const std::uint32_t touched = ((signs(lane, e, highest_in_block_) | in_box) > -1).bits();
                    if (touched == 0) continue;
                    const Int16 visit = corner + (16 * row + column);
                    const std::uint32_t inside = touched & (signs(lane, e, lowest_in_block_) > -1).bits();
                    // With one sample, a mix of the two kinds would cost more in wrong guesses than it saves.
                    const std::uint32_t covered = Samples > 1 || inside == touched ? inside : 0;
                    if (covered != touched) count += keep(visit, touched & ~covered, visits + count);
                    if (covered != 0) count += keep(visit | all_covered, covered, visits + count);
                }
            }
        }
        return count;
    }

    TESSERA_INLINE static int keep(Int16 values, std::uint32_t lanes, Visit* to) {
        store_packed(values, lanes, to);
        return std::popcount(lanes);
    }

    std::int32_t across_[3][16];
    std::int32_t down_[3][16];
    std::int32_t base_[Samples][3][16];     ///< ⌊E / 256⌋ at each sample of the tile's middle pixel.
    std::int32_t highest_in_block_[3][16];  ///< The same for the highest sample of a block that starts there,
    std::int32_t lowest_in_block_[3][16];   ///< and for its lowest.
    float depth_[5][16];
};

}  // namespace tessera::inline TESSERA_ISA
