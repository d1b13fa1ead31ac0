#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tessera/math/vector.hpp>

namespace tessera {

template <class Channel>
struct Pixel {
    Channel r, g, b, a;

    bool operator==(const Pixel&) const = default;
};

using Rgba8 = Pixel<std::uint8_t>;
using Rgba16 = Pixel<std::uint16_t>;

/// Rows of values, from the top left.
template <class Value>
struct Grid {
    int width = 0;
    int height = 0;
    std::vector<Value> pixels;

    Grid() = default;
    explicit Grid(ivec2 size, const Value& fill = {})
        : width(size.x), height(size.y), pixels(static_cast<std::size_t>(size.x) * size.y, fill) {}

    [[nodiscard]] ivec2 size() const { return {width, height}; }
    [[nodiscard]] Value& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const Value& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

    bool operator==(const Grid&) const = default;
};

using Image = Grid<Rgba8>;       ///< As files hold it, with straight alpha.
using Image16 = Grid<Rgba16>;    ///< Likewise, at sixteen bits.
using LinearImage = Grid<vec4>;  ///< Linear light, which may pass 1.

}  // namespace tessera
