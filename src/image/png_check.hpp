#pragma once

#include <string_view>

namespace tessera {

[[nodiscard]] bool is_png(std::string_view bytes);

/// Throws an `Error` that begins with `name` unless the PNG is whole: every chunk has its CRC, the pixel data has its
/// Adler-32, and there is as much of it as the header says. stb_image checks neither sum, and decodes wrong pixels.
void check_png(std::string_view bytes, std::string_view name);

}  // namespace tessera
