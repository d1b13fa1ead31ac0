#include <tessera/shader.hpp>

namespace tessera::effects {

/// A matt surface, as bright as the cosine of the angle at which the light falls on it.
///
///     colour = albedo · (ambient + Σ S · C · max(0, N·L))
struct Lambert : Surface {
    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec4 base = albedo(in, draw);
        const LightSums light = sum_lights<Wrapped::Unused>(in, draw, surface_point(in, draw));
        return {base.rgb() * (light.ambient + in.watch("lambert", light.lambert)), base.alpha()};
    }
};

TESSERA_EFFECT(Lambert, "lambert", "A matt surface, lit by the cosine law");

}  // namespace tessera::effects
