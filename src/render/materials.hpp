#pragma once

#include <map>
#include <span>
#include <vector>

#include <tessera/shader/batches.hpp>

#include "render/assets.hpp"
#include "render/lighting.hpp"

namespace tessera {

/// A material as its effect's struct, for one frame.
struct BoundMaterial {
    const Material* material = nullptr;
    const Effect* effect = nullptr;
    std::vector<std::byte> values;
    PictureRequest picture;
    RenderState render_state;

    /// The render textures and probes that have to be drawn before it is.
    std::vector<TextureRef> render_textures;
    std::vector<CubemapRef> probes;

    [[nodiscard]] const RenderState& state() const { return render_state; }
};

/// Binds each material of a frame once, when it is first asked for. References stay valid for as long as this does.
class Materials {
public:
    /// `origin` is that of world space.
    Materials(std::span<const Effect> effects, Assets& assets, const Lighting& lighting, const dvec3& background,
              const dvec3& origin);

    /// Throws `Error` for an effect, a parameter or a light that does not exist.
    [[nodiscard]] const BoundMaterial& bind(const Material& material);

private:
    void set(BoundMaterial& bound, const Parameter& parameter, const ParameterValue* given);
    void set_numbers(BoundMaterial& bound, const Parameter& parameter, const dvec4& numbers) const;
    [[nodiscard]] CubeTexels& cube(const CubemapRef& cubemap);
    [[nodiscard]] const CubeTexels& light_from(const CubemapRef& cubemap);

    std::span<const Effect> effects_;
    Assets& assets_;
    const Lighting& lighting_;
    dvec3 origin_;
    CubeTexels background_;
    CubeTexels surroundings_;
    std::map<const Material*, BoundMaterial> bound_;
    std::map<CubemapRef, CubeTexels> cubes_;
    std::map<std::string, int> labels_;
};

}  // namespace tessera
