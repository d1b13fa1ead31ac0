#pragma once

#include <array>
#include <cstdint>

#include <tessera/image/image.hpp>

// Procedural textures. All tile, and the same arguments give the same texels everywhere.

namespace tessera {

enum class PatternKind : std::uint8_t { Noise, Bricks, Tiles, Wood, Marble, Waves, Dents };

struct Pattern {
    PatternKind kind = PatternKind::Noise;
    int cells = 8;  ///< Features from the top of the image to its bottom.
    int seed = 0;
    int octaves = 5;  ///< Layers of noise, each twice as fine as the last.
    ivec2 size{512};
};

using ColorPair = std::array<dvec4, 2>;

/// `cells` squares a side, with the first colour at the top left.
[[nodiscard]] Image make_checker(const ColorPair& colors, int cells, ivec2 size);

/// Numbered cells that grow redder along u and greener along v.
[[nodiscard]] Image make_uv_grid(int cells, ivec2 size);

/// The first colour is the ground, and the second the clouds, joints, grain or veins.
[[nodiscard]] Image paint_pattern(const Pattern& pattern, const ColorPair& colors);

/// The normal map that matches `paint_pattern`, with green pointing up the image.
[[nodiscard]] Image emboss_pattern(const Pattern& pattern, double strength);

}  // namespace tessera
