#pragma once

#include <optional>
#include <string_view>

#include <tessera/image/image.hpp>

namespace tessera {

/// A quicker way to the pixels of the kind of PNG that most textures are: 8-bit RGB or RGBA, not interlaced.
/// Gives nothing for any other file, and for a damaged one.
[[nodiscard]] std::optional<Image> decode_common_png(std::string_view bytes);

}  // namespace tessera
