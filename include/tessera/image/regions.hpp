#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <tessera/image/image.hpp>

namespace tessera {

/// A PNG of the part of a picture of size `whole` that starts at `corner`. It says so in a text chunk.
[[nodiscard]] std::string encode_region_png(const Image& part, ivec2 corner, ivec2 whole);

/// Puts such files together. Throws `Error` if they leave a gap, or are not parts of one picture.
[[nodiscard]] Image join_regions(std::span<const std::filesystem::path> paths);

}  // namespace tessera
