#pragma once

#include <tessera/shader/effect.hpp>

#include "formats/scene/form.hpp"

namespace tessera::scene_format {

/// The form of a whole scene file.
[[nodiscard]] Form scene_form(std::span<const Effect> effects);

}  // namespace tessera::scene_format
