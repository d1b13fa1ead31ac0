#include <tessera/shader.hpp>

namespace tessera::effects {

/// A lit surface that also shows its surroundings, as polished metal does.
///
///     colour = ambient + wrapped + shine + env(reflect(−V, N)) · tint · amount
struct Reflection : Polished {
    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const SurfacePoint at = surface_point(in, draw);
        return lit_and_showing(in, draw, at, in.watch("R", reflect(-at.to_eye, at.normal)));
    }
};

TESSERA_EFFECT(Reflection, "reflection", "A lit surface that reflects a cubemap");

}  // namespace tessera::effects
