#pragma once

#include <doctest/doctest.h>

#include <tessera/formats/scene_file.hpp>
#include <tessera/render/engine.hpp>

#include "support/scratch.hpp"

namespace tessera::test {

inline const Engine& engine() {
    static const Engine engine;
    return engine;
}

inline SceneFile read(std::string_view text, const LoadOptions& options = {},
                      const std::filesystem::path& path = "s.toml") {
    LoadLog log;
    return parse_scene(text, path, engine().effects(), options, log);
}

inline doctest::String complaint(std::string_view text, const LoadOptions& options = {},
                                 const std::filesystem::path& path = "s.toml") {
    return error_of([&] { read(text, options, path); }).c_str();
}

/// The material `m` with these lines, in a scene that goes on with `rest`.
inline Material material_of(const std::string& lines, const std::string& rest = "") {
    const std::string scene = "light = [{ direction = [0, -1, 0] }]\nobject = [{ shape = 'quad', material = 'm' }]\n";
    return *read(scene + "[material.m]\n" + lines + "\n" + rest).scene.objects[0].material;
}

}  // namespace tessera::test
