#include <tessera/shader.hpp>

using namespace tessera;

/// A disc that adds a shifted copy of the frame to it. It has each of the optional members.
struct Ghost : Textured {
    static RenderState state() {
        return {.queue = queues::transparent, .blend = blends::additive, .depth_write = false};
    }

    PictureRequest picture() const { return {.source = PictureRequest::Source::Grab, .reach = 4}; }

    Bool coverage(const Fragment<Varyings>& in, const Draw& draw) const { return length(in->uv - 0.5F) < 0.5F; }

    Composite fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec4 shifted = draw.picture != nullptr ? sample(*draw.picture, in.pixel + 4) : Vec4(0);
        return {.own = albedo(in, draw), .picture = shifted, .weight = 0.5F};
    }
};

TESSERA_EFFECT(Ghost, "ghost", "A shifted copy of the frame");
