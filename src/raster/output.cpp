#include "raster/output.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "raster/byte_encoding.hpp"
#include "raster/tone_mapping.hpp"

namespace tessera::inline TESSERA_ISA {
namespace {

TESSERA_INLINE BlockValues<Texel> to_texels(const BlockColor& color, TexelFormat format) {
    namespace coding = texel_coding;
    const auto code = [&](Float16 value) __attribute__((always_inline)) {
        if (format == TexelFormat::Unit) return round_to_int(min(value, 1) * coding::unit);
        const int half = 1 << (coding::hdr_shift - 1);
        return (bits_of(min(value, coding::hdr_max) + coding::hdr_floor) + (half - coding::hdr_bias)) >>
               coding::hdr_shift;
    };
    alignas(64) std::int32_t halves[2][16];
    (code(color.r) | code(color.g) << 16).store(halves[0]);
    (code(color.b) | code(color.a) << 16).store(halves[1]);
    BlockValues<std::array<std::int32_t, 2>> words;
    for (int i = 0; i < 16; ++i) words[i] = {halves[0][i], halves[1][i]};
    return std::bit_cast<BlockValues<Texel>>(words);
}

TESSERA_INLINE BlockValues<vec4> to_floats(const BlockColor& color) {
    BlockValues<vec4> values;
    Records<16>{bits_of(color.r), bits_of(color.g), bits_of(color.b), bits_of(color.a)}.store(
        reinterpret_cast<std::int32_t*>(values.data()));
    return values;
}

/// One of an output's arrays.
template <class Value>
struct Rows {
    Value* values;
    Rect region;
    int padding = 0;

    [[nodiscard]] Value* at(ivec2 pixel) const {
        return values + static_cast<std::ptrdiff_t>(pixel.y - region.min.y) * (region.size().x + padding) +
               (pixel.x - region.min.x);
    }

    template <class Source>
    TESSERA_INLINE void write(ivec2 tile_corner, const Rect& area, const Source& values_of_block) const {
        const Rect part = area.clipped(region);
        if (values == nullptr || part.empty()) return;
        const std::ptrdiff_t stride = region.size().x + padding;
        for (int y = part.min.y & ~3; y < part.max.y; y += 4) {
            for (int x = part.min.x & ~3; x < part.max.x; x += 4) {
                alignas(64) BlockValues<Value> block =
                    values_of_block((y - tile_corner.y) * 4 + (x - tile_corner.x) / 4);
                asm("" : "+m"(block));  // Its rows are quicker to load than to pick out of registers.
                if (x >= part.min.x && y >= part.min.y && x + 4 <= part.max.x && y + 4 <= part.max.y) {
                    Value* to = at({x, y});
#pragma GCC unroll 4
                    for (int row = 0; row < 4; ++row)
                        std::memcpy(to + row * stride, &block[4 * row], 4 * sizeof(Value));
                    continue;
                }
                for (int lane = 0; lane < 16; ++lane) {
                    const ivec2 pixel(x + lane_columns[lane], y + lane_rows[lane]);
                    if (part.contains(pixel)) *at(pixel) = block[lane];
                }
            }
        }
    }

    void fill(const Rect& area, Value value) const {
        const Rect part = area.clipped(region);
        if (values == nullptr || part.empty()) return;
        std::fill_n(at(part.min), part.size().x, value);
        for (int y = part.min.y + 1; y < part.max.y; ++y) std::copy_n(at(part.min), part.size().x, at({part.min.x, y}));
    }
};

}  // namespace

void write_shown(const Output& output, ivec2 corner, const Rect& area, const BlockColor::Rows* colors,
                 ColorSpace space) {
    Rows<Rgba8>{output.bytes, output.region}.write(
        corner, area, [&](int block) __attribute__((always_inline)) {
            return to_bytes(BlockColor::load(colors[block]), space);
        });
}

void write_light(const Output& output, ivec2 corner, const Rect& area, const BlockColor::Rows* colors) {
    Rows<vec4>{output.floats, output.region}.write(
        corner,
        area, [&](int block) __attribute__((always_inline)) { return to_floats(BlockColor::load(colors[block])); });
    Rows<Texel>{output.texels, output.region, output.texel_row_padding}.write(
        corner, area, [&](int block) __attribute__((always_inline)) {
            return to_texels(BlockColor::load(colors[block]), output.format);
        });
}

void write_depths(const Output& output, ivec2 corner, const Rect& area, const float* depths, int stride) {
    Rows<float>{output.depths, output.region}.write(corner, area, [&](int block) {
        BlockValues<float> values;
        std::memcpy(values.data(), depths + block * stride, sizeof values);
        return values;
    });
}

void write_stencils(const Output& output, ivec2 corner, const Rect& area, const std::int32_t* of_frame,
                    const std::int32_t* own, int stride) {
    Rows<std::uint8_t>{output.stencils, output.region}.write(corner, area, [&](int block) {
        BlockValues<std::uint8_t> values;
        for (int lane = 0, at = block * stride; lane < 16; ++lane, ++at)
            values[lane] = (own[at] & 255) != 0 ? own[at] : of_frame[at];
        return values;
    });
}

void write_background(const Output& output, const Rect& area, const Pass& pass) {
    const vec4& color = pass.clear_color;
    const BlockColor block{color.r, color.g, color.b, color.a};
    Rows<Rgba8>{output.bytes, output.region}.fill(
        area, to_bytes(tone_map(pass.display, block, 1), pass.display.color_space)[0]);
    Rows<vec4>{output.floats, output.region}.fill(area, color);
    Rows<Texel>{output.texels, output.region, output.texel_row_padding}.fill(area, to_texels(block, output.format)[0]);
    Rows<float>{output.depths, output.region}.fill(area, 0);
}

}  // namespace tessera::inline TESSERA_ISA
