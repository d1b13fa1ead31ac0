#pragma once

#include <array>

/// The spatial filters of FLIP. Each is separable, and is applied to one tile of an image at a time.
namespace tessera::flip {

inline constexpr int reach = 10;  ///< Three standard deviations of the widest filter, in pixels.
inline constexpr int tile_side = 64;
inline constexpr int padded_side = tile_side + 2 * reach;

template <int Width, int Height>
using Plane = std::array<std::array<float, Width>, Height>;
using Tile = Plane<tile_side, tile_side>;
using PaddedTile = Plane<padded_side, padded_side>;

/// A tile and its surroundings in the opponent space YyCxCz, less that space's scale and offset, which no linear
/// filter minds: Y, X − Y and Y − Z, each relative to white.
struct Opponents {
    PaddedTile luminance;
    PaddedTile red_green;
    PaddedTile blue_yellow;
};

/// What the eye makes of a tile.
struct Percept {
    Tile luminance;  ///< The three channels, blurred by the eye's contrast sensitivity to each.
    Tile red_green;
    Tile blue_yellow;
    Tile edges;   ///< The size of the luminance's first derivative.
    Tile points;  ///< The size of its second derivative.
};

void perceive(const Opponents& in, Percept& out);

}  // namespace tessera::flip
