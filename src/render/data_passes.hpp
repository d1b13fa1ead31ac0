#pragma once

#include "render/frame_plan.hpp"

namespace tessera {

/// Plans the G-buffers that fill `FrameRequest::data`. Where `main` has one sample and only opaque objects, the first
/// is its second render target. Otherwise its objects are drawn again.
void plan_data(FramePlan& plan, PlannedPass& main);

}  // namespace tessera
