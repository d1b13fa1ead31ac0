#pragma once

#include <span>
#include <string>
#include <vector>

#include <tessera/image/image.hpp>
#include <tessera/render/renderer.hpp>

namespace tessera {

/// A surface that shows in different pixels. Surfaces overlap where one is blended, so shares may sum to more than 1.
struct Suspect {
    std::string object;  ///< Empty for the background, where no surface shows.
    std::string material;
    std::uint64_t pixels = 0;  ///< The different pixels that it shows in.
    double share = 0;          ///< Those, as a part of all different pixels.
    double changed = 0;        ///< Those, as a part of all pixels that it shows in.
};

/// The surfaces under the pixels that are set in `different`, the likeliest cause first.
///
/// A shadow and its ground, or a pane and what is behind it, lie under the same pixels. The cause is the one whose
/// shape the change has: it covers the change, the change covers it, and the change stops at its outline.
[[nodiscard]] std::vector<Suspect> blame(const Grid<std::uint8_t>& different, std::span<const VisibleSurface> surfaces);

}  // namespace tessera
