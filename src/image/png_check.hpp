#pragma once

#include <string_view>

#include <tessera/base/buffer.hpp>
#include <tessera/math/vector.hpp>

namespace tessera {

struct PngContent {
    ivec2 size{0};
    int color_type = 0;
    bool color_key = false;         ///< Whether there is a `tRNS` chunk.
    Buffer<std::uint8_t> filtered;  ///< The inflated rows, with room to read a few bytes past them.
};

[[nodiscard]] bool is_png(std::string_view bytes);

/// Throws an `Error` that begins with `name` unless the PNG is whole: every chunk has its CRC, the pixel data has its
/// Adler-32, and there is as much of it as the header says. stb_image checks neither sum, and decodes wrong pixels.
PngContent check_png(std::string_view bytes, std::string_view name);

}  // namespace tessera
