#pragma once

#include <map>
#include <span>

#include <tessera/image/texels.hpp>
#include <tessera/scene/scene.hpp>
#include <tessera/shader/effect.hpp>

namespace tessera {

/// The texels of a scene's textures and cubemaps. Those of a render texture or a probe are left for a frame to draw.
/// References stay valid for as long as this does.
class Assets {
public:
    /// Decodes all that the scene's objects use, in parallel. Anything else is decoded when it is first asked for.
    Assets(const Scene& scene, std::span<const Effect> effects);

    [[nodiscard]] Texels& texture(const TextureRef& texture, Encoding encoding);

    /// Null for a gradient.
    [[nodiscard]] Texels* cube(const CubemapRef& cubemap);

    /// The cube's blurred levels, made when first asked for. Null for a gradient.
    [[nodiscard]] const Texels* prefiltered(const CubemapRef& cubemap);

    /// Call after drawing a probe's faces.
    void finish_probe(const CubemapRef& cubemap);

private:
    std::map<std::pair<TextureRef, Encoding>, Texels> textures_;
    std::map<CubemapRef, Texels> cubes_;
    std::map<CubemapRef, Texels> prefiltered_;
};

[[nodiscard]] inline Encoding encoding_of(const Parameter& parameter) {
    return parameter.kind == ParameterKind::DataTexture ? Encoding::Data : Encoding::Srgb;
}

}  // namespace tessera
