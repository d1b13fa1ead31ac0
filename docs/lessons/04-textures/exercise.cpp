#include <tessera/shader.hpp>

using namespace tessera;

/// Always reads the finest mip level. Make it choose the level from the footprint.
struct ChosenLevel : Textured {
    static constexpr float texels = 256;  // Along each side of the scene's texture.

    Vec4 fragment(const Fragment<Varyings>& in, const Draw& draw) const {
        const Footprint footprint = texture_footprint(in, draw);
        const Vec2 across = in.watch("across", footprint.across * texels);
        const Vec2 down = in.watch("down", footprint.down * texels);
        const Float level = 0;
        return sample_level(texture, footprint.uv, in.watch("mip level", level));
    }
};

TESSERA_EFFECT(ChosenLevel, "unlit", "A texture at a mip level of your choosing");
