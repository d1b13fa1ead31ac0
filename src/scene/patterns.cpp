#include <algorithm>
#include <cmath>

#include <tbb/parallel_for.h>

#include <tessera/image/color.hpp>
#include <tessera/scene/patterns.hpp>

#include "scene/pattern_fields.hpp"

namespace tessera {
namespace {

/// `value_at` takes a texel's column and row.
template <class Function>
auto tabulate(ivec2 size, const Function& value_at) {
    Grid<decltype(value_at(0, 0))> grid(size);
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x) grid.at(x, y) = value_at(x, y);
    });
    return grid;
}

dvec2 center_of(int x, int y, ivec2 size) { return (dvec2(x, y) + 0.5) / dvec2(size); }

std::uint8_t to_byte(double unit) {
    return static_cast<std::uint8_t>(std::floor(std::clamp(unit, 0.0, 1.0) * 255 + 0.5));
}

/// A table in place of three powers for each texel.
std::uint8_t to_srgb_byte(double linear) {
    constexpr int steps = 4096;
    static const std::array<std::uint8_t, steps + 1> table = [] {
        std::array<std::uint8_t, steps + 1> bytes{};
        for (int i = 0; i <= steps; ++i) bytes[i] = to_byte(srgb_from_linear(static_cast<double>(i) / steps));
        return bytes;
    }();
    return table[static_cast<std::size_t>(std::floor(std::clamp(linear, 0.0, 1.0) * steps + 0.5))];
}

/// Whether a point of a cell lies on its number, which is written with digits of three dots by five.
bool on_number(int number, dvec2 within) {
    constexpr std::array<unsigned, 10> digits = {075557, 026227, 071747, 071717, 055711,
                                                 074717, 074757, 071111, 075757, 075717};
    int length = 1;
    for (int rest = number; rest >= 10; rest /= 10) ++length;
    const dvec2 extent(4 * length - 1, 5);
    const ivec2 dot(glm::floor((within - 0.5) * std::max(14.0, extent.x + 3) + extent / 2.0));
    if (dot.x < 0 || dot.y < 0 || dot.x >= extent.x || dot.y >= extent.y || dot.x % 4 == 3) return false;
    for (int place = length - 1; place > dot.x / 4; --place) number /= 10;
    return (digits[number % 10] >> (14 - dot.y * 3 - dot.x % 4) & 1U) != 0;
}

}  // namespace

Image make_checker(const ColorPair& colors, int cells, ivec2 size) {
    const std::array<Rgba8, 2> bytes = {encode_color(colors[0]), encode_color(colors[1])};
    const auto cell = [cells](int texel, int side) { return (2 * texel + 1) * cells / (2 * side); };
    return tabulate(size, [&](int x, int y) { return bytes[(cell(x, size.x) + cell(y, size.y)) % 2]; });
}

Image make_uv_grid(int cells, ivec2 size) {
    return tabulate(size, [&](int x, int y) -> Rgba8 {
        const dvec2 point = center_of(x, y, size) * static_cast<double>(cells);
        const ivec2 cell(point);
        const dvec2 within = point - dvec2(cell);
        if (std::max(std::abs(within.x - 0.5), std::abs(within.y - 0.5)) > 0.48) return {32, 34, 40, 255};
        if (on_number(cell.y * cells + cell.x, within)) return {255, 255, 255, 255};
        const dvec2 share = (dvec2(cell) + 0.5) / static_cast<double>(cells);
        const dvec3 color =
            dvec3(0.15 + 0.8 * share, 0.85 - 0.3 * (share.x + share.y)) * (1 - (cell.x + cell.y) % 2 * 0.2);
        return {to_byte(color.r), to_byte(color.g), to_byte(color.b), 255};
    });
}

Image paint_pattern(const Pattern& pattern, const ColorPair& colors) {
    return tabulate(pattern.size, [&](int x, int y) -> Rgba8 {
        const PatternPoint point = evaluate_pattern(pattern, center_of(x, y, pattern.size));
        // Each colour counts as much as it is opaque, so that clouds over "transparent" have no dark rim.
        const double alpha = glm::mix(colors[0].a, colors[1].a, point.share);
        const double second = alpha > 0 ? colors[1].a * point.share / alpha : colors[1].a > 0 ? 1 : 0;
        const dvec3 color = glm::mix(dvec3(colors[0]), dvec3(colors[1]), second) * point.shade;
        return {to_srgb_byte(color.r), to_srgb_byte(color.g), to_srgb_byte(color.b), to_byte(alpha)};
    });
}

Image emboss_pattern(const Pattern& pattern, double strength) {
    const ivec2 size = pattern.size;
    const Grid<float> heights = tabulate(size, [&](int x, int y) {
        return static_cast<float>(evaluate_pattern(pattern, center_of(x, y, size)).height);
    });
    const auto height = [&](int x, int y) -> double {
        return heights.at((x + size.x) % size.x, (y + size.y) % size.y);
    };
    const dvec2 scale = dvec2(size) * (strength / (2 * pattern.cells));
    return tabulate(size, [&](int x, int y) -> Rgba8 {
        const dvec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1));
        const dvec3 coded = glm::normalize(dvec3(fall * scale, 1)) * 0.5 + 0.5;
        return {to_byte(coded.x), to_byte(coded.y), to_byte(coded.z), 255};
    });
}

}  // namespace tessera
