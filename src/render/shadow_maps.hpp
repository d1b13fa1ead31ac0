#pragma once

#include "render/frame.hpp"
#include "render/workshop.hpp"

namespace tessera {

/// Draws the maps of the lights that cast shadows, into the workshop's scratch memory, and gives them to the lights.
void draw_shadow_maps(Frame& frame, Workshop& workshop);

}  // namespace tessera
