#include <tessera/shader.hpp>

namespace tessera::effects {

/// A lit surface that shows its surroundings along the ray bent by Snell's law, as solid glass does.
///
///     colour = ambient + wrapped + shine + env(refract(−V, N, ratio)) · tint · amount
///
/// Where no ray gets through, it is reflected.
struct Refraction : Polished {
    float ratio = 0.5F;

    void parameters(Parameters& p) {
        p("ratio", ratio, {0.1, 1.5}, "Refractive index outside over that inside").at_least(0);
        Polished::parameters(p);
    }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const SurfacePoint at = surface_point(in, draw);
        const Vec3 bent = refract(-at.to_eye, at.normal, ratio);
        const Bool totally_reflected = dot(bent, bent) == 0;
        const Vec3 ray = select(totally_reflected, reflect(-at.to_eye, at.normal), bent);
        return lit_and_showing(in, draw, at, in.watch("ray", ray));
    }
};

TESSERA_EFFECT(Refraction, "refraction", "A lit surface that bends the view of a cubemap");

}  // namespace tessera::effects
