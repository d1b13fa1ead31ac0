#pragma once

#include <functional>

#include "render/frame.hpp"
#include "render/workshop.hpp"

namespace tessera {

/// The main picture's pass, ready to draw, with the unit that each of its draws belongs to.
using PassHandler = std::function<void(Pass& pass, std::span<const DrawUnit* const> units)>;

/// Draws every picture that the frame's own shows: shadow maps, probes, render textures and reflections. Then it hands
/// the main pass to `draw`. Throws `Error` for pictures that show each other, and for more than `limits::views`.
void render_frame(Frame& frame, Workshop& workshop, const Output& output, const PassHandler& draw);

}  // namespace tessera
