#pragma once

#include "render/draw_list.hpp"
#include "render/viewpoint.hpp"

namespace tessera {

/// One triangle that fills a view at the depth of the far plane.
class SkyTriangle {
public:
    SkyTriangle(const View& view, const Viewpoint& viewpoint);

    /// The call refers to this.
    [[nodiscard]] DrawCall call(const DrawUnit& sky) const { return sky.call(piece_, view_); }

private:
    View view_;
    Piece piece_;
};

}  // namespace tessera
