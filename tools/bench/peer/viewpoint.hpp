#pragma once

#include <optional>
#include <vector>

#include <tessera/math/box.hpp>
#include <tessera/math/rect.hpp>
#include <tessera/scene/camera.hpp>

#include "context.hpp"

namespace tessera::peer {

/// Clip-space y runs down, so that a framebuffer's rows are an image's rows.
struct Viewpoint {
    Viewpoint(const Camera& camera, ivec2 size);

    [[nodiscard]] Viewpoint mirrored_in(const dvec4& plane) const;
    [[nodiscard]] Rect whole() const { return {ivec2(0), size}; }

    /// The planes around what may show in `region`, facing inwards.
    [[nodiscard]] std::vector<dvec4> frustum(const Rect& region) const;

    struct Footprint {
        Rect pixels;
        double nearest_w = 1;
    };

    /// Where `box`, placed by `transform`, may show.
    [[nodiscard]] Footprint footprint(const Box& box, const dmat4& transform) const;

    /// Makes a program current, with the uniforms of common.glsl.
    void use(GLuint program) const;

    ivec2 size;
    dvec3 eye;
    dmat4 clip_from_world;
    std::optional<dvec4> mirror_plane;  ///< Only what is in front of it is drawn.
};

}  // namespace tessera::peer
