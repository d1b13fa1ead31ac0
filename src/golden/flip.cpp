#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <memory>
#include <numbers>
#include <numeric>

#include <tbb/parallel_for.h>

#include <tessera/golden/flip.hpp>
#include <tessera/image/color.hpp>
#include <tessera/math/rect.hpp>
#include <tessera/math/repeatable.hpp>

#include "golden/flip_filters.hpp"

namespace tessera {
namespace {

using namespace flip;

/// CIE XYZ from linear sRGB, with each of X, Y and Z divided by its value for white.
const mat3 xyz_from_rgb = [] {
    const dvec3 x{0.4124564, 0.3575761, 0.1804375};
    const dvec3 y{0.2126729, 0.7151522, 0.0721750};
    const dvec3 z{0.0193339, 0.1191920, 0.9503041};
    const auto relative = [](const dvec3& row) { return row / (row.r + row.g + row.b); };
    return mat3(glm::transpose(dmat3(relative(x), relative(y), relative(z))));
}();
const mat3 rgb_from_xyz = glm::inverse(xyz_from_rgb);

/// For a positive number, to a float's precision: a third of the exponent, then two steps of Halley's method.
float cube_root(float value) {
    constexpr std::uint32_t two_thirds_of_one = std::bit_cast<std::uint32_t>(1.0F) / 3 * 2;
    auto root = std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) / 3 + two_thirds_of_one);
    for (int step = 0; step < 2; ++step) {
        const float cube = root * root * root;
        root *= (cube + 2 * value) / (2 * cube + value);
    }
    return root;
}

/// L*a*b*, with the Hunt effect: a dark colour looks less colourful.
vec3 hunt_lab(const vec3& rgb) {
    const auto response = [](float t) {
        constexpr float knee = 6.0F / 29;
        return t > knee * knee * knee ? cube_root(t) : t / (3 * knee * knee) + 4.0F / 29;
    };
    const vec3 xyz = xyz_from_rgb * rgb;
    const float y = response(xyz.y);
    const float lightness = 116 * y - 16;
    return {lightness, lightness / 100 * 500 * (response(xyz.x) - y), lightness / 100 * 200 * (y - response(xyz.z))};
}

/// The HyAB distance, which suits large differences, compressed.
double color_distance(const vec3& first_rgb, const vec3& second_rgb) {
    const vec3 step = hunt_lab(first_rgb) - hunt_lab(second_rgb);
    return repeatable::pow(std::abs(step.x) + std::sqrt(step.y * step.y + step.z * step.z), 0.7);
}

/// From 0 to 1. The lower 40% of the distances, up to that from green to blue, take 95% of the range.
double color_error(const vec3& first_rgb, const vec3& second_rgb) {
    static const double largest = color_distance({0, 1, 0}, {0, 0, 1});
    const double distance = color_distance(first_rgb, second_rgb) / largest;
    return distance < 0.4 ? 0.95 * distance / 0.4 : 0.95 + 0.05 * (distance - 0.4) / 0.6;
}

double pixel_error(const Percept& first, const Percept& second, int x, int y) {
    const auto rgb = [&](const Percept& seen) {
        const float luminance = seen.luminance[y][x];
        const vec3 xyz{luminance + seen.red_green[y][x], luminance, luminance - seen.blue_yellow[y][x]};
        return glm::clamp(rgb_from_xyz * xyz, 0.0F, 1.0F);
    };
    const vec3 first_rgb = rgb(first);
    const vec3 second_rgb = rgb(second);
    if (first_rgb == second_rgb) return 0;

    const double feature_step =
        std::max(std::abs(first.edges[y][x] - second.edges[y][x]), std::abs(first.points[y][x] - second.points[y][x]));
    const double feature_error = std::sqrt(feature_step / std::numbers::sqrt2);
    return repeatable::pow(color_error(first_rgb, second_rgb), 1 - feature_error);
}

/// Linear light for each sixteen-bit value. Those of eight-bit files are exact, and the rest lie on lines between
/// entries that are 1/4080 apart.
float linear_light(std::uint32_t encoded) {
    constexpr int steps = 255 * 16;
    static const std::array<float, steps + 2> table = [] {
        std::array<float, steps + 2> values{};
        for (int i = 0; i <= steps; ++i) values[i] = static_cast<float>(linear_from_srgb(i / double{steps}));
        return values;
    }();
    const std::uint32_t index = encoded * 16 / 257;
    return table[index] + (table[index + 1] - table[index]) * static_cast<float>(encoded * 16 % 257) * (1.0F / 257);
}

/// The image's edge pixels repeat outwards.
void read_tile(const Image16& image, ivec2 corner, Backdrop backdrop, Opponents& out) {
    constexpr std::uint32_t full = 65535;
    for (int y = 0; y < padded_side; ++y) {
        const Rgba16* row = &image.at(0, std::clamp(corner.y + y - reach, 0, image.height - 1));
        for (int x = 0; x < padded_side; ++x) {
            const Rgba16 pixel = row[std::clamp(corner.x + x - reach, 0, image.width - 1)];
            const std::uint32_t behind = backdrop == Backdrop::White ? full - pixel.a : 0;
            const auto shown = [&](std::uint32_t value) {
                return linear_light((value * pixel.a + full / 2) / full + behind);
            };
            const vec3 xyz = xyz_from_rgb * vec3(shown(pixel.r), shown(pixel.g), shown(pixel.b));
            out.luminance[y][x] = xyz.y;
            out.red_green[y][x] = xyz.x - xyz.y;
            out.blue_yellow[y][x] = xyz.y - xyz.z;
        }
    }
}

bool same_within(const Image16& first, const Image16& second, const Rect& area) {
    for (int y = area.min.y; y < area.max.y; ++y) {
        if (std::memcmp(&first.at(area.min.x, y), &second.at(area.min.x, y), area.size().x * sizeof(Rgba16)) != 0) {
            return false;
        }
    }
    return true;
}

double tile_error(const Image16& expected, const Image16& actual, ivec2 corner, Backdrop backdrop) {
    const Rect whole{.max = expected.size()};
    const Rect tile = Rect{corner, corner + tile_side}.clipped(whole);
    if (same_within(expected, actual, tile.grown(reach).clipped(whole))) return 0;

    struct Work {
        Opponents input;
        Percept expected;
        Percept actual;
    };
    const auto work = std::make_unique_for_overwrite<Work>();
    read_tile(expected, corner, backdrop, work->input);
    perceive(work->input, work->expected);
    read_tile(actual, corner, backdrop, work->input);
    perceive(work->input, work->actual);

    double sum = 0;
    for (int y = 0; y < tile.size().y; ++y) {
        for (int x = 0; x < tile.size().x; ++x) sum += pixel_error(work->expected, work->actual, x, y);
    }
    return sum;
}

}  // namespace

double mean_flip(const Image16& expected, const Image16& actual, Backdrop backdrop) {
    assert(expected.size() == actual.size());
    Grid<double> sums((expected.size() + tile_side - 1) / tile_side);
    tbb::parallel_for(0, sums.width * sums.height, [&](int index) {
        const ivec2 tile{index % sums.width, index / sums.width};
        sums.pixels[index] = tile_error(expected, actual, tile * tile_side, backdrop);
    });
    return std::accumulate(sums.pixels.begin(), sums.pixels.end(), 0.0) / static_cast<double>(expected.pixels.size());
}

}  // namespace tessera
