#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tessera/render/renderer.hpp>

// Pictures of what is normally hidden. docs/explain.md says how to read each.

namespace tessera {

struct ViewChoice {
    std::string name = "color";  ///< One of `builtin_views`, or else of `named_values`.
    float low = 0;               ///< The named value that shows as black,
    float high = 1;              ///< and the one that shows as white.
};

/// color, depth, normal, uv, stencil, overdraw, wireframe, mip, object and nan.
[[nodiscard]] std::vector<std::string_view> builtin_views();

/// What the scene's shaders name with `watch`, and their varyings, in the order first met.
[[nodiscard]] std::vector<std::string> named_values(Renderer& renderer, const Shot& shot = {});

/// A region has the very pixels that the whole has there. Throws `Error` for an unknown name, listing the known ones.
[[nodiscard]] Image render_view(Renderer& renderer, const Shot& shot, const ViewChoice& view);

/// The same, into an image whose memory may be used again.
void render_view(Renderer& renderer, const Shot& shot, const ViewChoice& view, Image& image);

}  // namespace tessera
