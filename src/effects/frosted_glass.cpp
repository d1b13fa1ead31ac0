#include <tessera/shader.hpp>

namespace tessera::effects {

/// Glass that shifts the frame behind it by its normal map t, and reflects a cubemap.
///
///     shift  = (t.x, −t.y) · distortion / w       in pixels
///     colour = mix(env(R) · albedo, grabbed(pixel + shift), amount)
struct FrostedGlass : Surface {
    Label grab;
    Cubemap cubemap;
    float distortion = 100;
    float amount = 1;
    bool bleed = false;

    static RenderState state() { return {.queue = queues::transparent}; }

    void parameters(Parameters& p) {
        p("distortion", distortion, {0, 1000}, "Largest shift in pixels, one unit from the eye");
        p("amount", amount, {0, 1}, "Share of what is behind the glass");
        p("bleed", bleed, "Lets what stands in front of the glass smear into it");
        p("grab", grab, "Name of a grab to share. Without one, each object takes its own");
        p("cubemap", cubemap, "The surroundings");
        Surface::parameters(p);
    }

    [[nodiscard]] PictureRequest picture() const {
        return {
            .source = PictureRequest::Source::Grab,
            .reach = 0,
            .reach_over_w = normal_map ? glm::abs(distortion) : 0,
            .name = grab,
            .with_depth = !bleed,
            .lit = false,
        };
    }

    [[nodiscard]] Composite fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec4 base = albedo(in, draw);
        const SurfacePoint at = surface_point(in, draw);
        const Vec3 reflected = in.watch("env", sample(cubemap, at.position, reflect(-at.to_eye, at.normal)));
        const Vec4 own(reflected * base.rgb(), base.alpha());
        if (draw.picture == nullptr) return {.own = own, .picture = Vec4(0), .weight = 0};

        const Vec4 clip = draw.to_clip(at.position);
        Vec2 place = in.pixel + in.watch("shift", Vec2(at.bump.x, -at.bump.y) * (distortion / clip.w));
        if (!bleed) {
            const Bool in_front_of_glass = depth_at(*draw.picture, place) > clip.z / clip.w;
            place = select(in_front_of_glass, in.pixel, place);
        }
        return {.own = own, .picture = in.watch("grabbed", sample(*draw.picture, place)), .weight = amount};
    }
};

TESSERA_EFFECT(FrostedGlass, "frosted_glass", "Glass that distorts the frame behind it");

}  // namespace tessera::effects
