#include <tessera/shader.hpp>

using namespace tessera;

/// Wrong on purpose: uv is interpolated on the screen, as if there were no perspective.
///
/// The rasterizer divides each varying by its corner's w. Multiplying by w first undoes that.
struct Affine {
    Texture texture;
    Rgba color{1, 1, 1, 1};

    void parameters(Parameters& p) {
        p("texture", texture, "Image that multiplies the colour");
        p("color", color, "Surface colour");
    }

    struct Varyings {
        Vec2 uv_times_w;
        Float w;
    };

    Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        const Vec3 position = draw.to_world(in.position);
        const Float w = draw.to_clip(position).w;
        return {.position_world = position, .varyings = {.uv_times_w = in.uv * w, .w = w}};
    }

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        return color * sample_level(texture, in.watch("affine uv", in->uv_times_w / in->w), 0);
    }
};

TESSERA_EFFECT(Affine, "unlit", "A texture without perspective");
