#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>

#include <tessera/scene/material.hpp>

#include "formats/gltf/document.hpp"

namespace tessera::gltf {

/// What a material asks of the meshes that it is on.
struct VertexNeeds {
    std::array<std::uint64_t, 2> uv_sets{0, 1};  ///< The `TEXCOORD_n` that become `uvs` and `second_uvs`.
    bool tangents = false;
    bool tangents_from_second_uvs = false;
};

struct MappedMaterial {
    MaterialRef material;
    VertexNeeds needs;
};

/// Maps glTF's materials to `pbr`. Only those that are asked for are read, with their images.
class Materials {
public:
    explicit Materials(Document& document) : document_(document) {}

    /// An absent index gives glTF's default material. `unlit` is for points and lines without normals.
    [[nodiscard]] const MappedMaterial& get(const Json& index, bool unlit);

    /// Null for a texture that cannot be used, which is then in the log.
    [[nodiscard]] TextureRef texture(const Json& index);

private:
    [[nodiscard]] std::optional<ImageSource> image(const Json& index);

    Document& document_;
    std::map<std::pair<std::optional<std::size_t>, bool>, MappedMaterial> materials_;
    std::map<std::size_t, std::optional<ImageSource>> images_;

    /// Exporters list a texture again for each material. Sharing equal ones decodes each once.
    std::map<std::tuple<ImageSource, Wrap, Wrap, Filter>, TextureRef> textures_;
};

}  // namespace tessera::gltf
