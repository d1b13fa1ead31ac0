#include <tessera/shader.hpp>

namespace tessera::effects {

/// A matt surface with a highlight where the normal lies halfway between the light and the eye (Blinn 1977).
///
///     colour = albedo · (ambient + Σ S · C · max(0, N·L)) + specular · Σ S · C · max(0, N·H) ^ gloss
struct BlinnPhong : Surface {
    Rgb specular{1, 1, 1};
    float gloss = 20;

    void parameters(Parameters& p) {
        p("specular", specular, "Colour of the highlight");
        p("gloss", gloss, {8, 256}, "Tightness of the highlight").at_least(0);
        Surface::parameters(p);
    }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec4 base = albedo(in, draw);
        const LightSums light = sum_lights<Wrapped::Unused>(in, draw, surface_point(in, draw), gloss);
        const Vec3 matt = base.rgb() * (light.ambient + in.watch("lambert", light.lambert));
        return {matt + in.watch("shine", specular * light.shine), base.alpha()};
    }
};

TESSERA_EFFECT(BlinnPhong, "blinn_phong", "A matt surface with a highlight");

}  // namespace tessera::effects
