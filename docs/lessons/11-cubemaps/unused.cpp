#include <tessera/shader.hpp>

using namespace tessera;

/// Wrong on purpose: `Polished` declares `tint` and `amount`, so scenes may set them, but nothing reads them.
struct Untinted : Polished {
    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Vec3 ray = reflect(-draw.to_eye(in.position_world), normalize(in->normal_world));
        return {vec3(color) * draw.view.ambient + in.watch("env", sample(cubemap, in.position_world, ray)), 1};
    }
};

TESSERA_EFFECT(Untinted, "reflection", "A reflection that ignores its tint and amount");
