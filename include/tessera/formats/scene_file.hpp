#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <tessera/formats/model_file.hpp>
#include <tessera/image/test_limits.hpp>
#include <tessera/scene/scene.hpp>
#include <tessera/shader/effect.hpp>

namespace tessera {

struct LoadOptions {
    std::vector<std::string> overrides;  ///< `KEY=VALUE`, as `--set` takes them, applied in order.
    ModelOptions models;
    bool strict = false;  ///< Makes a model's missing texture or material file an error.
};

struct SceneFile {
    Scene scene;
    TestLimits test;
};

/// Reads a TOML scene, or a model file as the scene that shows it. Throws `Error` with the place and the cause.
[[nodiscard]] SceneFile load_scene(const std::filesystem::path& path, std::span<const Effect> effects,
                                   const LoadOptions& options, LoadLog& log);

/// Reads `text` as if it were the file at `path`.
[[nodiscard]] SceneFile parse_scene(std::string_view text, const std::filesystem::path& path,
                                    std::span<const Effect> effects, const LoadOptions& options, LoadLog& log);

}  // namespace tessera
