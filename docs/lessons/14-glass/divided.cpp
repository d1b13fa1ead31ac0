#include <tessera/shader.hpp>

using namespace tessera;

/// Wrong on purpose: the place on the screen is divided by w at the corners, and then interpolated with perspective.
struct EarlyDivide : Surface {
    Cubemap cubemap;
    float distortion = 100;
    float amount = 1;

    static RenderState state() { return {.queue = queues::transparent}; }

    void parameters(Parameters& p) {
        p("distortion", distortion, {0, 1000}, "Largest shift in pixels, one unit from the eye");
        p("amount", amount, {0, 1}, "Share of what is behind the glass");
        p("cubemap", cubemap, "The surroundings");
        Surface::parameters(p);
    }

    PictureRequest picture() const { return {.source = PictureRequest::Source::Grab}; }

    struct Varyings : Surface::Varyings {
        Vec2 place;
    };

    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const auto out = Surface::vertex(in, draw);
        const Vec4 clip = draw.to_clip(out.position_world);
        const Vec2 place = (Vec2(clip.x, -clip.y) / clip.w + 1) * (vec2(draw.view.size) / 2.0F);
        return {.position_world = out.position_world, .varyings = {out.varyings, place}};
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const SurfacePoint at = surface_point(in, draw);
        const Vec3 own = vec3(color) * sample(cubemap, reflect(-at.to_eye, at.normal));
        if (draw.picture == nullptr) return {own, 1};
        const Vec2 shift = Vec2(at.bump.x, -at.bump.y) * (distortion / draw.to_clip(at.position).w);
        return {mix(own, sample(*draw.picture, in->place + shift).rgb(), amount), 1};
    }
};

TESSERA_EFFECT(EarlyDivide, "frosted_glass", "Glass that looks up the wrong pixel");
