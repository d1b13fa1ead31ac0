#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <tessera/image/color.hpp>
#include <tessera/image/cube.hpp>
#include <tessera/image/texels.hpp>

namespace tessera {
namespace {

namespace coding = texel_coding;

std::uint16_t encode_channel(float value, TexelFormat format) {
    const float positive = value > 0 ? value : 0;
    if (format == TexelFormat::Unit)
        return static_cast<std::uint16_t>(std::lrint(std::min(positive, 1.0F) * coding::unit));
    const auto bits = std::bit_cast<std::int32_t>(std::min(positive, coding::hdr_max) + coding::hdr_floor);
    return (bits - coding::hdr_bias + (1 << (coding::hdr_shift - 1))) >> coding::hdr_shift;
}

float decode_channel(std::uint16_t code, TexelFormat format) {
    if (format == TexelFormat::Unit) return static_cast<float>(code) * (1 / coding::unit);
    return std::bit_cast<float>((code << coding::hdr_shift) + coding::hdr_bias) - coding::hdr_floor;
}

template <class Body>
void for_each_row(ivec2 size, const Body& body) {
    const int grain = std::max(1, 32768 / size.x);
    tbb::parallel_for(tbb::blocked_range<int>(0, size.y, grain), [&](const tbb::blocked_range<int>& rows) {
        for (int y = rows.begin(); y < rows.end(); ++y) body(y);
    });
}

/// The texels of a row of `size` under one texel of the next level, with the share that each has in it.
struct Taps {
    int count;
    float weights[3];

    Taps(int size, int index) {
        const int half = size / 2;
        const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(size); };
        count = size == 1 ? 1 : 2 + size % 2;
        weights[0] = count == 3 ? share(half - index) : 1 / static_cast<float>(count);
        weights[1] = share(half);
        weights[2] = share(index + 1);
    }
};

/// The rounded means of squares of 2×2 texels of `TexelFormat::Unit`. The sum of two channels still fits in 16 bits.
void halve_rows(const Texel* upper, const Texel* lower, Texel* out, int count) {
    using TwoTexels = std::uint16_t __attribute__((vector_size(16)));
    for (int x = 0; x < count; ++x) {
        TwoTexels above;
        TwoTexels below;
        std::memcpy(&above, upper + 2 * x, sizeof above);
        std::memcpy(&below, lower + 2 * x, sizeof below);
        const TwoTexels left = above + below;
        const TwoTexels right = __builtin_shufflevector(left, left, 4, 5, 6, 7, 0, 1, 2, 3);
        const TwoTexels mean = ((left & right) + ((left ^ right) >> 1) + 1) >> 1;
        std::memcpy(out + x, &mean, sizeof(Texel));
    }
}

/// The texel of the face next door that a border texel stands for.
Texel across_seam(const Texels& cube, int level, int face, ivec2 border) {
    const int side = cube.size(level).x;
    const dvec2 uv = (dvec2(border) + 0.5) / static_cast<double>(side);
    // A hair past the edge, the direction names the next face without moving along the edge.
    const CubePoint point = cube_point(cube_faces[face].direction(glm::clamp(uv, -1e-9, 1 + 1e-9)));
    const ivec2 texel = glm::clamp(ivec2(point.uv * static_cast<double>(side)), 0, side - 1);
    return cube.row(texel.y, level, point.face)[texel.x];
}

void fill_cube_border(Texels& cube, int level, int face) {
    const int side = cube.size(level).x;
    const TexelFormat format = cube.layout().format;
    const auto at = [&](int x, int y) -> Texel& { return cube.row(y, level, face)[x]; };
    for (int i = 0; i < side; ++i) {
        for (const int edge : {-1, side}) {
            at(edge, i) = across_seam(cube, level, face, {edge, i});
            at(i, edge) = across_seam(cube, level, face, {i, edge});
        }
    }
    // Only three texels meet at a corner of the cube, and the fourth is their mean.
    for (const int y : {-1, side}) {
        for (const int x : {-1, side}) {
            const ivec2 inner = glm::clamp(ivec2(x, y), 0, side - 1);
            const vec4 sum = decode_texel(at(inner.x, inner.y), format) + decode_texel(at(x, inner.y), format) +
                             decode_texel(at(inner.x, y), format);
            at(x, y) = encode_texel(sum / 3.0F, format);
        }
    }
}

void fill_flat_border(Texels& texels, int level) {
    const ivec2 last = texels.size(level) - 1;
    const bool repeat_u = texels.layout().sampling.wrap_u == Wrap::Repeat;
    const bool repeat_v = texels.layout().sampling.wrap_v == Wrap::Repeat;
    for (int y = 0; y <= last.y; ++y) {
        Texel* row = texels.row(y, level);
        row[-1] = row[repeat_u ? last.x : 0];
        row[last.x + 1] = row[repeat_u ? 0 : last.x];
    }
    std::copy_n(texels.row(repeat_v ? last.y : 0, level) - 1, last.x + 3, texels.row(-1, level) - 1);
    std::copy_n(texels.row(repeat_v ? 0 : last.y, level) - 1, last.x + 3, texels.row(last.y + 1, level) - 1);
}

}  // namespace

Texel encode_texel(const vec4& color, TexelFormat format) {
    return {encode_channel(color.r, format), encode_channel(color.g, format), encode_channel(color.b, format),
            encode_channel(color.a, format)};
}

vec4 decode_texel(Texel texel, TexelFormat format) {
    return {decode_channel(texel.r, format), decode_channel(texel.g, format), decode_channel(texel.b, format),
            decode_channel(texel.a, format)};
}

void Texels::reset(const Layout& layout) {
    layout_ = layout;
    const bool mipmapped =
        layout.sampling.filter == Filter::Trilinear || layout.sampling.filter == Filter::NearestMagnified;
    levels_ =
        mipmapped ? static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(layout.size.x, layout.size.y)))) : 1;
    int strip_width = 0;
    for (int level = 1; level < levels_; ++level) {
        level_starts_[level] = strip_width;
        strip_width += size(level).x + 2;
    }
    row_length_ = std::max(size().x + 2, strip_width);
    const int first_rows = faces() * (size().y + 2);
    const int strip_rows = levels_ > 1 ? faces() * (size(1).y + 2) : 0;
    for (int level = 1; level < levels_; ++level) level_starts_[level] += first_rows * row_length_;
    texels_.make_room(static_cast<std::size_t>(first_rows + strip_rows) * row_length_);
}

void Texels::shrink_into(int level) {
    const ivec2 from = size(level - 1);
    const ivec2 to = size(level);
    const bool even_integers = layout_.format == TexelFormat::Unit && from == 2 * to;
    for_each_row({to.x, to.y * faces()}, [&](int line) {
        const int face = line / to.y;
        const int y = line % to.y;
        Texel* out = row(y, level, face);
        if (even_integers) {
            return halve_rows(row(2 * y, level - 1, face), row(2 * y + 1, level - 1, face), out, to.x);
        }
        const Taps down(from.y, y);
        for (int x = 0; x < to.x; ++x) {
            const Taps across(from.x, x);
            vec4 sum(0);
            for (int j = 0; j < down.count; ++j) {
                const Texel* in = row(2 * y + j, level - 1, face) + 2 * x;
                for (int i = 0; i < across.count; ++i) {
                    sum += decode_texel(in[i], layout_.format) * (across.weights[i] * down.weights[j]);
                }
            }
            out[x] = encode_texel(sum, layout_.format);
        }
    });
}

void Texels::finish() {
    for (int level = 1; level < levels_; ++level) shrink_into(level);
    fill_borders();
}

void Texels::fill_borders() {
    const auto fill_face = [&](int face) {
        for (int level = 0; level < levels_; ++level)
            layout_.cube ? fill_cube_border(*this, level, face) : fill_flat_border(*this, level);
    };
    if (layout_.cube && size().x >= 64) return tbb::parallel_for(0, 6, fill_face);
    for (int face = 0; face < faces(); ++face) fill_face(face);
}

void copy_into(Texels& texels, int face, const Image& image, Encoding encoding) {
    std::array<std::uint16_t, 256> plain{};
    std::array<std::uint16_t, 256> srgb{};
    for (int i = 0; i < 256; ++i) {
        const auto byte = static_cast<std::uint8_t>(i);
        const Texel both = encode_texel(decode_color({byte, 0, 0, byte}), texels.layout().format);
        srgb[i] = both.r;
        plain[i] = both.a;
    }
    const auto& color = encoding == Encoding::Srgb ? srgb : plain;
    for_each_row(image.size(), [&](int y) {
        std::transform(&image.at(0, y), &image.at(0, y) + image.width, texels.row(y, 0, face), [&](Rgba8 pixel) {
            return Texel{color[pixel.r], color[pixel.g], color[pixel.b], plain[pixel.a]};
        });
    });
}

void copy_into(Texels& texels, int face, const LinearImage& image) {
    for_each_row(image.size(), [&](int y) {
        std::transform(&image.at(0, y), &image.at(0, y) + image.width, texels.row(y, 0, face),
                       [&](const vec4& color) { return encode_texel(color, texels.layout().format); });
    });
}

Texels make_texels(const Image& image, Encoding encoding, const Sampling& sampling) {
    Texels texels({.size = image.size(), .sampling = sampling});
    copy_into(texels, 0, image, encoding);
    texels.finish();
    return texels;
}

}  // namespace tessera
