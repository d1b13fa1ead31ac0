#pragma once

#include <tessera/inspect/steps.hpp>

#include "render/views.hpp"

// What all the ways of looking into a frame share.

namespace tessera {

/// Draws a pass into bytes of its output's region.
[[nodiscard]] Image draw_image(Workshop& workshop, Pass pass);

/// The main pass cut down to its output's region, with its grabs already taken. Draws that are then changed or left
/// out still read the grabs of the real frame.
[[nodiscard]] Pass with_grabs_taken(const MainPass& main);

[[nodiscard]] DrawStep describe_draw(const DrawUnit& unit, const Frame& frame);

/// The distance along the camera's axis that a depth stands for.
[[nodiscard]] double distance_at_depth(const Viewpoint& viewpoint, float depth);

}  // namespace tessera
