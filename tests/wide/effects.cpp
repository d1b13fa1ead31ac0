#include <tessera/shader.hpp>

using namespace tessera;

/// Shows the vertex colour, halved on a back face. It is clipped where u < 0, and discarded where v < 0.
struct Painted {
    struct Paint {
        Vec4 color;
        Float v;
    };
    struct Varyings {
        Paint paint;
    };

    [[nodiscard]] Projected<Varyings, Vec4> vertex(const Vertex& in, const Draw& /*draw*/) const {
        return {
            .position_world = {in.position, in.tangent.w}, .varyings = {{in.color, in.uv.y}}, .clip_distance = in.uv.x};
    }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        return in->paint.color * select(in.front_facing, 1, 0.5F);
    }
};

struct Perforated : Painted {
    [[nodiscard]] Bool coverage(const Fragment<Varyings>& in, const Draw& /*draw*/) const { return in->paint.v >= 0; }
};

TESSERA_EFFECT(Painted, "painted", "Vertex colours at projective positions");
TESSERA_EFFECT(Perforated, "perforated", "The same, with holes");
