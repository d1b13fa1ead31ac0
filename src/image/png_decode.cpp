#include "image/png_decode.hpp"

#include <array>
#include <bit>
#include <cstring>

#include <tessera/base/error.hpp>

#include "image/png_check.hpp"

namespace tessera {
namespace {

// One pixel in each vector, since every pixel of a row depends on the one before it. The rest of a vector is idle:
// compilers make slow code of narrower ones.
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using Wide = std::int16_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

Wide load(const void* pixel) {
    std::uint32_t word = 0;
    std::memcpy(&word, pixel, sizeof word);
    const auto bytes = std::bit_cast<Bytes>(Words{word});
    return std::bit_cast<Wide>(
        __builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

Rgba8 narrow(Wide channels) {
    const auto bytes = std::bit_cast<Bytes>(channels);
    const Bytes low =
        __builtin_shufflevector(bytes, Bytes{}, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    return std::bit_cast<Rgba8>(std::bit_cast<Words>(low)[0]);
}

Wide lesser(Wide a, Wide b) { return a < b ? a : b; }
Wide magnitude(Wide a) { return a > -a ? a : -a; }

enum class RowFilter : std::uint8_t { None, Left, Above, Mean, Paeth };

template <RowFilter Kind>
Wide prediction(Wide left, Wide above, Wide corner) {
    if constexpr (Kind == RowFilter::None) return Wide{};
    if constexpr (Kind == RowFilter::Left) return left;
    if constexpr (Kind == RowFilter::Above) return above;
    if constexpr (Kind == RowFilter::Mean) return (left + above) >> 1;

    // Whichever is nearest to left + above − corner.
    const Wide from_left = magnitude(above - corner);
    const Wide from_above = magnitude(left - corner);
    const Wide from_corner = magnitude(left + (above - corner - corner));
    return from_left > lesser(from_above, from_corner) ? (from_above > from_corner ? corner : above) : left;
}

template <RowFilter Kind>
void unfilter(const std::uint8_t* in, int channels, const Rgba8* upper, Rgba8* out, int width) {
    const Wide opaque = {0, 0, 0, static_cast<std::int16_t>(channels == 3 ? 255 : 0)};
    Wide left{};
    Wide corner{};
    for (int x = 0; x < width; ++x, in += channels) {
        const Wide above = load(upper + x);
        left = (load(in) + prediction<Kind>(left, above, corner)) & 255;
        corner = above;
        out[x] = narrow(left | opaque);
    }
}

std::optional<Image> unfiltered(const PngContent& png) {
    constexpr std::array filters = {unfilter<RowFilter::None>, unfilter<RowFilter::Left>, unfilter<RowFilter::Above>,
                                    unfilter<RowFilter::Mean>, unfilter<RowFilter::Paeth>};
    const int channels = png.color_type == 2 ? 3 : 4;
    Image image(png.size);
    const std::uint8_t* row = png.filtered.data();
    for (int y = 0; y < image.height; ++y, row += 1 + image.width * channels) {
        if (row[0] >= filters.size()) return std::nullopt;
        // Above the first row are zeros, which is what that row itself still holds.
        filters[row[0]](row + 1, channels, &image.at(0, y > 0 ? y - 1 : 0), &image.at(0, y), image.width);
    }
    return image;
}

}  // namespace

std::optional<Image> decode_common_png(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::size_t layout_offset = 24;  // Depth, colour type, compression, filtering and interlacing.
    if (!is_png(bytes) || bytes.size() < layout_offset) return std::nullopt;
    const std::string_view layout = bytes.substr(layout_offset, 5);
    if (layout != "\x08\x02\0\0\0"sv && layout != "\x08\x06\0\0\0"sv) return std::nullopt;
    try {
        const PngContent png = check_png(bytes, "");
        return png.color_key ? std::nullopt : unfiltered(png);
    } catch (const Error&) {
        return std::nullopt;  // Viewers show a texture with a wrong checksum, and so do we.
    }
}

}  // namespace tessera
