#include "raster/output.hpp"

#include <algorithm>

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
    BlockValues<Texel> values;
    store_pairs(code(color.r) | code(color.g) << 16, code(color.b) | code(color.a) << 16, values.words);
    return values;
}

TESSERA_INLINE BlockValues<vec4> to_floats(const BlockColor& color) {
    BlockValues<vec4> values;
    Records<16>{bits_of(color.r), bits_of(color.g), bits_of(color.b), bits_of(color.a)}.store(values.words);
    return values;
}

TESSERA_INLINE BlockValues<float> to_depths(Float16 depths) {
    BlockValues<float> values;
    bits_of(depths).store(values.words);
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
        constexpr int ahead = 8;
        prefetch(part, part.min.y, ahead);
        for (int y = part.min.y & ~3; y < part.max.y; y += 4) {
            prefetch(part, y + ahead, 4);
            const bool whole_rows = y >= part.min.y && y + 4 <= part.max.y;
            Value* row = whole_rows ? at({part.min.x, y}) : nullptr;
            // A whole row first, since loads have to wait for stores that are still in flight.
            BlockValues<Value> blocks[max_tile_size / 4];
            const int left = part.min.x & ~3;
            for (int x = left; x < part.max.x; x += 4)
                blocks[(x - left) / 4] = values_of_block((y - tile_corner.y) * 4 + (x - tile_corner.x) / 4);
            for (int x = left; x < part.max.x; x += 4) {
                BlockValues<Value>& block = blocks[(x - left) / 4];
                if (whole_rows && x >= part.min.x && x + 4 <= part.max.x) {
                    block.copy_rows(row + (x - part.min.x), stride);
                    continue;
                }
                for (int lane = 0; lane < 16; ++lane) {
                    const ivec2 pixel(x + lane_columns[lane], y + lane_rows[lane]);
                    if (part.contains(pixel)) block.template copy<1>(lane, at(pixel));
                }
            }
        }
    }

    /// Stores that miss the cache wait for each other. These do not.
    TESSERA_INLINE void prefetch(const Rect& part, int top, int rows) const {
        constexpr int per_line = 64 / sizeof(Value);
        for (int y = top; y < std::min(top + rows, part.max.y); ++y) {
            const Value* row = at({part.min.x, y});
            for (int x = 0; x < part.size().x; x += per_line) __builtin_prefetch(row + x, 1);
            __builtin_prefetch(row + part.size().x - 1, 1);
        }
    }

    /// With the first value of a block.
    template <class Source>
    void fill(const Rect& area, const Source& values_of_block) const {
        const Rect part = area.clipped(region);
        if (values == nullptr || part.empty()) return;
        Value value;
        values_of_block().template copy<1>(0, &value);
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

void write_tile(const TileSink* sink, const Output& output, ivec2 corner, const Rect& area,
                const BlockColor::Rows* blocks) {
    const Rect part = area.clipped(output.region);
    if (sink != nullptr && !part.empty()) sink->take(corner, part, blocks);
}

void write_light(const Output& output, ivec2 corner, const Rect& area, const BlockColor::Rows* colors) {
    write_tile(output.sink, output, corner, area, colors);
    Rows<vec4>{output.floats, output.region}.write(
        corner,
        area, [&](int block) __attribute__((always_inline)) { return to_floats(BlockColor::load(colors[block])); });
    Rows<Texel>{output.texels, output.region, output.texel_row_padding}.write(
        corner, area, [&](int block) __attribute__((always_inline)) {
            return to_texels(BlockColor::load(colors[block]), output.format);
        });
}

void write_depths(const Output& output, ivec2 corner, const Rect& area, const float* depths, int stride) {
    Rows<float>{output.depths, output.region}.write(
        corner, area, [&](int block) __attribute__((always_inline)) {
            return to_depths(Float16::load(depths + block * stride));
        });
}

void write_stencils(const Output& output, ivec2 corner, const Rect& area, const std::int32_t* of_frame,
                    const std::int32_t* own, int stride) {
    Rows<std::uint8_t>{output.stencils, output.region}.write(corner, area, [&](int block) {
        BlockValues<std::uint8_t> values;
        auto* bytes = reinterpret_cast<std::uint8_t*>(values.words);
        for (int lane = 0, at = block * stride; lane < 16; ++lane, ++at)
            bytes[lane] = (own[at] & 255) != 0 ? own[at] : of_frame[at];
        return values;
    });
}

void write_background(const Output& output, const Rect& area, const Pass& pass) {
    for (const TileSink* sink : {output.sink, pass.data}) write_tile(sink, output, area.min, area, nullptr);
    const vec4& color = pass.clear_color;
    const BlockColor block{color.r, color.g, color.b, color.a};
    Rows<Rgba8>{output.bytes, output.region}.fill(
        area, [&] { return to_bytes(tone_map(pass.display, block, 1), pass.display.color_space); });
    Rows<vec4>{output.floats, output.region}.fill(area, [&] { return to_floats(block); });
    Rows<Texel>{output.texels, output.region, output.texel_row_padding}.fill(
        area, [&] { return to_texels(block, output.format); });
    Rows<float>{output.depths, output.region}.fill(area, [] { return to_depths(0); });
}

}  // namespace tessera::inline TESSERA_ISA
