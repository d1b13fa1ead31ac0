#pragma once

#include <tessera/scene/material.hpp>
#include <tessera/shader/effect.hpp>

#include "formats/scene/names.hpp"
#include "formats/scene/textures.hpp"

namespace tessera::scene_format {

/// The keys that an effect's parameters add to a material, in their order.
[[nodiscard]] Form parameters_form(const Effect& effect);

[[nodiscard]] Form material_form(std::span<const Effect> effects);

/// What a material may name.
struct MaterialContext {
    std::span<const Effect> effects;
    Textures& textures;
    const Named<CubemapRef>& cubemaps;
    std::size_t light_count;
};

struct SceneMaterial {
    MaterialRef material;
    bool needs_tangents = false;
};

[[nodiscard]] SceneMaterial read_material(const Value& table, const MaterialContext& context);

}  // namespace tessera::scene_format
