#include "render/soft_shadow.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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

/// Averages each column over `radius` texels either way, which need not be whole. Beyond the map is zero.
void box_columns(const Grid<float>& from, float radius, Grid<float>& to) {
    const int whole = static_cast<int>(radius);
    const float part = radius - static_cast<float>(whole);
    const float share = 1 / (2 * radius + 1);
    const std::vector<float> zeros(from.width);
    const auto row = [&](int y) { return y >= 0 && y < from.height ? &from.at(0, y) : zeros.data(); };
    std::vector<float> sums(from.width);
    for (int y = -whole; y < from.height; ++y) {
        const float* entering = row(y + whole);
        const float* before = row(y - whole - 1);
        const float* after = row(y + whole + 1);
        float* out = &to.at(0, std::max(y, 0));
        for (int x = 0; x < from.width; ++x) {
            sums[x] += entering[x] - before[x];
            out[x] = (sums[x] + part * (before[x] + after[x])) * share;
        }
    }
}

/// Three boxes are as good as a Gaussian. Each of radius r adds a variance of r (r + 1) / 3.
void blur(Grid<float>& map, double variance, Grid<float>& spare) {
    const auto radius = static_cast<float>(std::sqrt(variance + 0.25) - 0.5);
    for (int axis = 0; axis < 2; ++axis) {
        box_columns(map, radius, spare);
        box_columns(spare, radius, map);
        box_columns(map, radius, spare);
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x) map.at(x, y) = spare.at(y, x);
        }
    }
}

}  // namespace

Grid<float> soft_shadow(const Grid<float>& overhead, const Grid<float>& lightward, double scale) {
    // Blurs add up, so each layer needs only what the later ones will not give it.
    Grid<float> sum(overhead.size());
    Grid<float> spare(overhead.size());
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = layers[index];
        for (std::size_t i = 0; i < sum.pixels.size(); ++i) {
            sum.pixels[i] += layer.overhead_weight * std::max(1 - overhead.pixels[i] / layer.overhead_height, 0.0F) +
                             layer.lightward_weight * std::max(1 - lightward.pixels[i] / layer.lightward_height, 0.0F);
        }
        const double later = index + 1 < layers.size() ? layers[index + 1].blur : 0;
        blur(sum, (layer.blur * layer.blur - later * later) * scale * scale, spare);
    }

    // The sum is an optical depth d, which lets 1 / (1 + d + d² / 2) through. The rim is clear, as all beyond it is.
    const int last = sum.width - 1;
    for (int y = 0; y <= last; ++y) {
        for (int x = 0; x <= last; ++x) {
            const float depth = std::max(sum.at(x, y), 0.0F);
            const float inside = std::min(static_cast<float>(std::min({x, y, last - x, last - y})) / 8, 1.0F);
            sum.at(x, y) = inside * (1 - 1 / (1 + depth + depth * depth / 2));
        }
    }
    return sum;
}

}  // namespace tessera
