#pragma once

#include <string>
#include <string_view>

#include "formats/scene/value.hpp"

namespace tessera::scene_format {

/// Parses TOML into a table whose places point at `source`, with lines only if it `is_file`.
/// Throws `Error` for bad syntax, with the remedy where the slip is a common one.
[[nodiscard]] Value parse_toml(std::string_view text, const std::string& source, bool is_file);

}  // namespace tessera::scene_format
