#pragma once

#include <tessera/scene/scene.hpp>

#include "formats/scene/form.hpp"

namespace tessera::scene_format {

/// The camera of a render texture.
[[nodiscard]] Form camera_form();
[[nodiscard]] Camera read_camera(const Value& table);

/// The scene's own, which may be a model's.
[[nodiscard]] Form main_camera_form();
[[nodiscard]] Camera read_main_camera(const Value& table, std::span<const Object> objects);

}  // namespace tessera::scene_format
