#include <tbb/parallel_for.h>

#include <tessera/shader/sampler.hpp>

#include "pbr/wide_kernels.hpp"

// A Gaussian pyramid (Burt and Adelson 1983), with which a blur of any width takes eight lookups and leaves no noise.

namespace tessera::inline TESSERA_ISA {
namespace {

/// The mean of four bilinear lookups, each `step` texels from `pixel` along both axes.
Vec4 four_taps(const Picture& picture, const Vec2& pixel, Float step) {
    const auto pair = [&](const Vec2& offset) {
        return sample(picture, pixel + offset) + sample(picture, pixel - offset);
    };
    return (pair({step, step}) + pair({step, -step})) * 0.25F;
}

}  // namespace

/// The first step, which has most of the texels, is a box. The others are the binomial filter 1 3 3 1.
void build_pyramid(const Picture& picture) {
    for (Picture from = picture; from.levels > 1; from = from.next_level()) {
        const Picture to = from.next_level();
        const Rect& part = to.region;
        const auto fill_row = [&](int y) {
            Texel* row = const_cast<Texel*>(to.texels) + std::ptrdiff_t{y - part.min.y} * part.size().x;
            for (int x = part.min.x; x < part.max.x; x += lane_count) {
                const Vec2 pixel(to_float(lane_numbers() + x) * 2 + 1, 2 * y + 1);
                const Vec4 mean = from.levels == picture.levels ? sample(from, pixel) : four_taps(from, pixel, 0.75F);
                std::copy_n(hdr_texels(mean).begin(), std::min(lane_count, part.max.x - x), row + (x - part.min.x));
            }
        };
        tbb::parallel_for(tbb::blocked_range<int>(part.min.y, part.max.y, 16),
                          [&](const tbb::blocked_range<int>& rows) {
                              for (int y = rows.begin(); y < rows.end(); ++y) fill_row(y);
                          });
    }
}

Vec4 tuned::sample_picture_blurred(const Picture& picture, const Vec2& pixel, const Float& deviation) {
    const Float texels = max(deviation * (1 / Picture::level_deviation), 0);
    const Float level = min(log2(max(texels, 1)), picture.levels - 1);
    Vec4 sum(0);
    Picture own = picture;
    for (int index = 0; any(level > index - 1); ++index, own = own.next_level()) {
        const Float weight = saturate(1 - abs(level - index));
        if (any(weight > 0)) sum = fma(four_taps(own, pixel / (1 << index), min(texels, 1) * 0.5F), weight, sum);
    }
    return sum;
}

}  // namespace tessera::inline TESSERA_ISA
