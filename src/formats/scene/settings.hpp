#pragma once

#include <tessera/formats/scene_file.hpp>

#include "formats/scene/form.hpp"

// The tables that name nothing else. Each reader takes a table that has been checked against its form.

namespace tessera::scene_format {

[[nodiscard]] Form sample_count();

[[nodiscard]] Form image_form();
void read_image_settings(const Value& table, Scene& scene);

[[nodiscard]] Form light_form();
[[nodiscard]] Light read_light(const Value& table);

[[nodiscard]] Form fog_form();
[[nodiscard]] Fog read_fog(const Value& table);

[[nodiscard]] Form test_form();
[[nodiscard]] TestLimits read_test_limits(const Value& table);

}  // namespace tessera::scene_format
