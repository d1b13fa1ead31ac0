#pragma once

#include <tessera/math/vector.hpp>

#include "formats/scene/value.hpp"

namespace tessera::scene_format {

/// Whether `value` is a colour with no channel past `brightest`. Throws `Error` for one that looks like 0–255 values.
[[nodiscard]] bool check_color(const Value& value, double brightest);

/// A checked colour, in linear light.
[[nodiscard]] dvec4 read_color(const Value& value);

}  // namespace tessera::scene_format
