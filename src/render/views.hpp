#pragma once

#include <functional>

#include "render/frame.hpp"
#include "render/pictures.hpp"
#include "render/workshop.hpp"

namespace tessera {

/// The main picture's pass, ready to draw, with the unit that each of its draws belongs to.
using PassHandler = std::function<void(Pass& pass, std::span<const DrawUnit* const> units)>;

/// What `Renderer::inspect` hands over. The pass has a region to fill and nowhere to put it. Each of its grabs has
/// memory of its own.
struct MainPass {
    const Frame& frame;
    Workshop& workshop;
    const Rasterizer& rasterizer;
    const Pass& pass;
    std::span<const DrawUnit* const> units;  ///< Of each draw.
};

/// Draws every picture that the frame's own shows: shadow maps, probes, render textures and reflections. Then it hands
/// the main pass to `draw`. Throws `Error` for pictures that show each other, and for more than `limits::views`.
void render_frame(Frame& frame, Workshop& workshop, const Output& output, const PassHandler& draw,
                  GrabMemory grabs = GrabMemory::Shared);

}  // namespace tessera
