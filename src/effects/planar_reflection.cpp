#include <tessera/shader.hpp>

namespace tessera::effects {

/// A flat mirror. The renderer draws the scene from the mirrored camera, so the reflection lies under this very pixel.
///
///     tap(x, y) = reflection(pixel + blur · (x, y))
///     colour    = mix(albedo, (tap(1, 1) + tap(−1, −1) + tap(−1, 1) + tap(1, −1)) / 4, factor)
struct PlanarReflection : Textured {
    enum class Clip { Plane, Oblique };

    float factor = 0.5F;
    float blur = 0;
    int samples = 8;
    Clip clip = Clip::Plane;

    void parameters(Parameters& p) {
        p("factor", factor, {0, 1}, "Share of the reflection");
        p("blur", blur, {0, 10}, "Distance of the four taps, in pixels").at_least(0);
        p("samples", samples, "Samples per pixel of the reflection").one_of({1, 2, 4, 8});
        p("clip", clip, "How what lies behind the mirror is cut away").named({"plane", "oblique"});
        Textured::parameters(p).black_without_texture = true;
    }

    [[nodiscard]] PictureRequest picture() const {
        if (factor == 0) return {.lit = false};
        return {.source = PictureRequest::Source::Mirror,
                .reach = blur,
                .samples = samples,
                .oblique_clip = clip == Clip::Oblique,
                .lit = false};
    }

    [[nodiscard]] Composite fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec4 base = albedo(in, draw);
        if (draw.picture == nullptr) return {.own = base, .picture = Vec4(0), .weight = 0};  // No reflections are left.

        const Vec2 pixel = clear_of_seam(*draw.picture, in.pixel, blur);
        const auto tap = [&](float x, float y) { return sample(*draw.picture, pixel + blur * vec2(x, y)); };
        const Vec4 reflection = blur == 0 ? tap(0, 0) : (tap(1, 1) + tap(-1, -1) + tap(-1, 1) + tap(1, -1)) * 0.25F;
        return {.own = base, .picture = in.watch("reflection", reflection), .weight = factor};
    }
};

TESSERA_EFFECT(PlanarReflection, "planar_reflection", "A flat mirror in the object's own plane");

}  // namespace tessera::effects
