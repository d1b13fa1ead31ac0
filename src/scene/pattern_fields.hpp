#pragma once

#include <tessera/scene/patterns.hpp>

namespace tessera {

struct PatternPoint {
    double share = 0;   ///< Of the second colour, from 0 to 1.
    double shade = 1;   ///< Multiplies the colour.
    double height = 0;  ///< In cells.
};

/// `uv` runs from 0 to 1 over the image.
[[nodiscard]] PatternPoint evaluate_pattern(const Pattern& pattern, dvec2 uv);

}  // namespace tessera
