#pragma once

#include <cstdint>
#include <optional>

namespace tessera {

/// How far a picture may be from its golden, as in a scene's `[test]` table. By default, not at all.
struct TestLimits {
    std::optional<int> max_diff;               ///< Ignores pixels whose channels all differ by this or less, of 255.
    std::optional<std::uint64_t> max_pixels;   ///< Allows this many other pixels.
    std::optional<double> max_pixels_percent;  ///< The same, as a part of the picture.
    std::optional<double> max_flip;            ///< Judges by the mean FLIP error, in place of all the above.
};

}  // namespace tessera
