#pragma once

#include <tessera/formats/scene_file.hpp>

#include "formats/scene/files.hpp"
#include "formats/scene/materials.hpp"

namespace tessera::scene_format {

[[nodiscard]] Form object_form();
[[nodiscard]] Form pass_form();

struct ObjectContext {
    const Named<SceneMaterial>& materials;
    const LoadOptions& options;
    Files& files;
    LoadLog& log;
};

/// Reads the objects with their models, and turns `passes` into their extra passes.
[[nodiscard]] std::vector<Object> read_objects(std::span<const Value> tables, std::span<const Value> passes,
                                               const ObjectContext& context);

}  // namespace tessera::scene_format
