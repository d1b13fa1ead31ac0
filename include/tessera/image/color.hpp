#pragma once

#include <tessera/image/image.hpp>

namespace tessera {

/// The sRGB transfer function and its inverse, on [0, 1].
[[nodiscard]] double linear_from_srgb(double encoded);
[[nodiscard]] double srgb_from_linear(double linear);

/// Alpha is linear on both sides, and colour is not multiplied by it.
[[nodiscard]] dvec4 decode_color(Rgba8 color);
[[nodiscard]] Rgba8 encode_color(const dvec4& linear);

}  // namespace tessera
