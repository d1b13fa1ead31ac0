#include <tessera/shader.hpp>

using namespace tessera;

namespace {

/// It has varyings of every build. Its left half makes a NaN that never reaches the colour, and its top right an
/// infinity.
struct Faulty {
    struct Inner {
        Float u;
        Vec2 pair;
    };
    struct Base {
        Inner inner;
        Float v;
    };
    struct Varyings : Base {
        Vec3 own;
    };

    [[nodiscard]] Projected<Varyings> vertex(const Vertex& in, const Draw& draw) const {
        return {draw.to_world(in.position), {{{in.uv.x, vec2(1, 2)}, in.uv.y}, vec3(3, 4, 5)}};
    }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        in.watch("ratio", 1 / step(0.5F, in->v));
        const Float root = in.watch("root", sqrt(in->inner.u - 0.5F));
        in.watch("condition", in->v < 0.5F);
        in.watch("number", 7);
        in.watch("colour", Rgb(1, 2, 3));
        return {Vec3(saturate(root)), 1};
    }
};

TESSERA_EFFECT(Faulty, "faulty", "For the tests of explain and the views");

}  // namespace
