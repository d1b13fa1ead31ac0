#include "render/soft_shadow.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <tbb/parallel_for.h>

namespace tessera {
namespace {

/// All that is lower than a height, blurred. Each layer holds the ones after it, so that no edge shows between them.
struct Layer {
    float blur;  ///< The standard deviation.
    float overhead_height;
    float overhead_weight;
    float lightward_height;
    float lightward_weight;
};

constexpr std::array<Layer, 5> layers{{
    {0.140F, 1.20F, 0.50F, 4.00F, 0.10F},
    {0.070F, 0.40F, 0.45F, 3.00F, 0.25F},
    {0.035F, 0.16F, 0.45F, 1.00F, 0.30F},
    {0.016F, 0.06F, 0.45F, 0.35F, 0.20F},
    {0.006F, 0.02F, 0.45F, 0.10F, 0.10F},
}};

/// Some columns of a map, which stay in the cache while they are blurred.
constexpr int strip_width = soft_shadow_side_multiple;
using Strip = std::vector<std::array<float, strip_width>>;

/// Averages each column over `radius` texels either way, which need not be whole. Beyond the map is zero.
void box_columns(const Strip& from, float radius, Strip& to) {
    const int whole = static_cast<int>(radius);
    const float part = radius - static_cast<float>(whole);
    const float share = 1 / (2 * radius + 1);
    const int height = static_cast<int>(from.size());
    static constexpr Strip::value_type zeros{};
    const auto row = [&](int y) -> const Strip::value_type& { return y >= 0 && y < height ? from[y] : zeros; };
    Strip::value_type sums{};
    for (int y = -whole; y < height; ++y) {
        const auto& entering = row(y + whole);
        const auto& before = row(y - whole - 1);
        const auto& after = row(y + whole + 1);
        Strip::value_type means;
        for (int x = 0; x < strip_width; ++x) {
            sums[x] += entering[x] - before[x];
            means[x] = (sums[x] + part * (before[x] + after[x])) * share;
        }
        to[std::max(y, 0)] = means;
    }
}

/// Blurs the columns of the map whose rows `read(left, y)` gives, a strip at a time, into the rows of `to`.
/// Three boxes are as good as a Gaussian. Each of radius r adds a variance of r (r + 1) / 3.
template <class Read>
void blur_and_transpose(const Read& read, double variance, Grid<float>& to) {
    const auto radius = static_cast<float>(std::sqrt(variance + 0.25) - 0.5);
    tbb::parallel_for(0, to.width, strip_width, [&](int left) {
        Strip strip(to.width);
        Strip spare(to.width);
        for (int y = 0; y < to.width; ++y) strip[y] = read(left, y);
        box_columns(strip, radius, spare);
        box_columns(spare, radius, strip);
        box_columns(strip, radius, spare);
        for (int x = 0; x < strip_width; ++x) {
            for (int y = 0; y < to.width; ++y) to.at(y, left + x) = spare[y][x];
        }
    });
}

Strip::value_type strip_row(const Grid<float>& map, int left, int y) {
    Strip::value_type values;
    std::copy_n(&map.at(left, y), strip_width, values.begin());
    return values;
}

/// 1 on the floor, and 0 from `top` up.
float lowness(float height, float top) { return 1 - std::min(height, top) / top; }

}  // namespace

Grid<float> soft_shadow(const Grid<float>& overhead, const Grid<float>& lightward, double scale) {
    // Blurs add up, so each layer needs only what the later ones will not give it.
    Grid<float> sum(overhead.size());
    Grid<float> turned(overhead.size());
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = layers[index];
        const auto with_layer = [&](int left, int y) {
            Strip::value_type values = strip_row(sum, left, y);
            const float* above = &overhead.at(left, y);
            const float* aslant = &lightward.at(left, y);
            for (int x = 0; x < strip_width; ++x) {
                values[x] += layer.overhead_weight * lowness(above[x], layer.overhead_height) +
                             layer.lightward_weight * lowness(aslant[x], layer.lightward_height);
            }
            return values;
        };
        const double later = index + 1 < layers.size() ? layers[index + 1].blur : 0;
        const double variance = (layer.blur * layer.blur - later * later) * scale * scale;
        blur_and_transpose(with_layer, variance, turned);
        blur_and_transpose([&](int left, int y) { return strip_row(turned, left, y); }, variance, sum);
    }

    // The sum is an optical depth d, which lets 1 / (1 + d + d² / 2) through. The rim is clear, as all beyond it is.
    const int last = sum.width - 1;
    tbb::parallel_for(0, sum.height, [&](int y) {
        for (int x = 0; x <= last; ++x) {
            const float depth = std::max(sum.at(x, y), 0.0F);
            const float inside = std::min(static_cast<float>(std::min({x, y, last - x, last - y})) / 8, 1.0F);
            sum.at(x, y) = inside * (1 - 1 / (1 + depth + depth * depth / 2));
        }
    });
    return sum;
}

}  // namespace tessera
