#include "golden/flip_filters.hpp"

#include <cmath>

#include <tessera/math/repeatable.hpp>

namespace tessera::flip {
namespace {

using repeatable::pi;

constexpr double pixels_per_degree = 67;

using Kernel = std::array<float, 2 * reach + 1>;

/// Samples `weight` at whole pixels, and scales the positive weights to a sum of 1 and the negative ones to −1.
template <class Weight>
Kernel normalized_kernel(const Weight& weight) {
    double positive = 0;
    double negative = 0;
    for (int x = -reach; x <= reach; ++x) (weight(x) > 0 ? positive : negative) += std::abs(weight(x));
    Kernel kernel{};
    for (int x = -reach; x <= reach; ++x) {
        kernel[x + reach] = static_cast<float>(weight(x) / (weight(x) < 0 ? negative : positive));
    }
    return kernel;
}

/// One term of a contrast sensitivity function, a √(π / b) exp(−π² r² / b), with r in degrees.
struct Sensitivity {
    double a;
    double b;

    [[nodiscard]] double falloff(int pixels) const {
        const double degrees = pixels / pixels_per_degree;
        return repeatable::exp(-pi * pi * degrees * degrees / b);
    }
    [[nodiscard]] Kernel kernel() const {
        return normalized_kernel([this](int x) { return falloff(x); });
    }
    /// Its sum over the square of the filter.
    [[nodiscard]] double mass() const {
        double line = 0;
        for (int x = -reach; x <= reach; ++x) line += falloff(x);
        return a * std::sqrt(pi / b) * line * line;
    }
};

constexpr double feature_sigma = 0.082 / 2 * pixels_per_degree;  // The eye detects edges over 0.082°.

double feature_gaussian(int x) {
    const double sigmas = x / feature_sigma;
    return std::abs(x) > std::ceil(3 * feature_sigma) ? 0 : repeatable::exp(-sigmas * sigmas / 2);
}

struct Kernels {
    static constexpr Sensitivity wide{34.1, 0.04};
    static constexpr Sensitivity narrow{13.5, 0.025};

    Kernel luminance = Sensitivity{1, 0.0047}.kernel();
    Kernel red_green = Sensitivity{1, 0.0053}.kernel();
    Kernel blue_yellow_wide = wide.kernel();
    Kernel blue_yellow_narrow = narrow.kernel();
    float wide_share = static_cast<float>(wide.mass() / (wide.mass() + narrow.mass()));

    Kernel smooth = normalized_kernel(feature_gaussian);
    Kernel slope = normalized_kernel([](int x) { return -x * feature_gaussian(x); });
    Kernel curvature =
        normalized_kernel([](int x) { return (x * x / (feature_sigma * feature_sigma) - 1) * feature_gaussian(x); });
};

/// Σ kernel[tap] · row(tap)[x], for each x of a tile's row.
template <class Row>
std::array<float, tile_side> weighted_sum(const Kernel& kernel, const Row& row) {
    std::array<float, tile_side> sum{};
    for (std::size_t tap = 0; tap < kernel.size(); ++tap) {
        const float weight = kernel[tap];
        if (std::abs(weight) < 1e-9F) continue;  // It would only make subnormal numbers, which are slow.
        const float* values = row(tap);
#pragma GCC unroll 16
        for (int x = 0; x < tile_side; ++x) sum[x] += weight * values[x];
    }
    return sum;
}

Tile filtered(const PaddedTile& in, const Kernel& across, const Kernel& down) {
    Plane<tile_side, padded_side> rows;
    for (int y = 0; y < padded_side; ++y) rows[y] = weighted_sum(across, [&](std::size_t tap) { return &in[y][tap]; });
    Tile out;
    for (int y = 0; y < tile_side; ++y)
        out[y] = weighted_sum(down, [&](std::size_t tap) { return rows[y + tap].data(); });
    return out;
}

template <class Combine>
Tile combined(const Tile& first, const Tile& second, const Combine& combine) {
    Tile out;
    for (int y = 0; y < tile_side; ++y) {
        for (int x = 0; x < tile_side; ++x) out[y][x] = combine(first[y][x], second[y][x]);
    }
    return out;
}

}  // namespace

void perceive(const Opponents& in, Percept& out) {
    static const Kernels kernels;
    const auto blurred = [](const PaddedTile& plane, const Kernel& kernel) { return filtered(plane, kernel, kernel); };
    out.luminance = blurred(in.luminance, kernels.luminance);
    out.red_green = blurred(in.red_green, kernels.red_green);
    out.blue_yellow =
        combined(blurred(in.blue_yellow, kernels.blue_yellow_wide), blurred(in.blue_yellow, kernels.blue_yellow_narrow),
                 [share = kernels.wide_share](float wide, float narrow) { return narrow + share * (wide - narrow); });

    const auto feature = [&](const Kernel& derivative) {
        return combined(filtered(in.luminance, derivative, kernels.smooth),
                        filtered(in.luminance, kernels.smooth, derivative),
                        [](float across, float down) { return std::sqrt(across * across + down * down); });
    };
    out.edges = feature(kernels.slope);
    out.points = feature(kernels.curvature);
}

}  // namespace tessera::flip
