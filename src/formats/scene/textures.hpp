#pragma once

#include <functional>

#include "formats/scene/files.hpp"
#include "formats/scene/names.hpp"

namespace tessera::scene_format {

[[nodiscard]] Form texture_form();

/// The textures of one scene. All are checked at once, and a procedural one is made when it is first used.
class Textures {
public:
    Textures(std::span<const Value> tables, Files& files);

    /// By its name, or an image's path.
    [[nodiscard]] TextureRef find(const Value& name);

private:
    Files* files_;
    Named<std::function<SceneTexture()>> recipes_;
    std::vector<std::string_view> names_;
    Named<TextureRef> made_;
};

}  // namespace tessera::scene_format
