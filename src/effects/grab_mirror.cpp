#include <tessera/shader.hpp>

namespace tessera::effects {

/// The frame as drawn so far, used as the object's texture.
///
///     colour = grabbed(uv')
struct GrabMirror : Textured {
    Label grab;

    static RenderState state() { return {.queue = queues::transparent}; }

    void parameters(Parameters& p) {
        p("grab", grab, "Name of a grab to share. Without one, each object takes its own");
        Textured::parameters(p);
    }

    [[nodiscard]] PictureRequest picture() const { return {.source = PictureRequest::Source::Grab, .name = grab}; }

    [[nodiscard]] Composite fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec4 base = albedo(in, draw);
        if (draw.picture == nullptr) return {.own = base, .picture = Vec4(0), .weight = 0};

        const Vec4 grabbed = sample(*draw.picture, texture_footprint(in, draw).uv * vec2(draw.view.size));
        return {.own = base, .picture = in.watch("grabbed", grabbed), .weight = 1, .fog_picture = true};
    }
};

TESSERA_EFFECT(GrabMirror, "grab_mirror", "The frame so far, mapped onto the object");

}  // namespace tessera::effects
