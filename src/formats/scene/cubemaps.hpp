#pragma once

#include "formats/scene/files.hpp"
#include "formats/scene/form.hpp"

namespace tessera::scene_format {

[[nodiscard]] Form cubemap_form();
[[nodiscard]] CubemapRef read_cubemap(const Value& table, Files& files);

}  // namespace tessera::scene_format
