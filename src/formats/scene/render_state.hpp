#pragma once

#include <tessera/shader/state.hpp>

#include "formats/scene/form.hpp"

namespace tessera::scene_format {

/// The keys with which a material overrides the state of its effect.
[[nodiscard]] Form state_form(const RenderState& of_effect);
[[nodiscard]] RenderState read_state(const Value& material, const RenderState& of_effect);

}  // namespace tessera::scene_format
