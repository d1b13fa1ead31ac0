#pragma once

#include <tessera/image/image.hpp>

namespace tessera {

/// How far a soft shadow spreads past its caster, in heights of the scene.
inline constexpr double soft_shadow_reach = 0.45;

/// The side of a map is a multiple of this.
inline constexpr int soft_shadow_side_multiple = 16;

/// The darkness of a floor, from 0 to 1: deep and sharp where things touch it, and faint and wide where they are high.
///
/// The two square maps give the height of the lowest thing straight above each point, and towards the main light, in
/// heights of the scene. One such height is `scale` texels.
[[nodiscard]] Grid<float> soft_shadow(const Grid<float>& overhead, const Grid<float>& lightward, double scale);

}  // namespace tessera
