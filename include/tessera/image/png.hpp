#pragma once

#include <filesystem>
#include <string>

#include <tessera/image/image.hpp>

namespace tessera {

/// An 8-bit RGBA PNG.
[[nodiscard]] std::string encode_png(const Image& image);

/// Writes the file whole or not at all.
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace tessera
