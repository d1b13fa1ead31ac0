#include <tessera/shader.hpp>

using namespace tessera;

namespace {

/// colour = gain · source + lift, where the source is read at the pixel's own place.
struct Relay : PostEffect {
    Texture source;
    float gain = 1;
    float lift = 0;

    void parameters(Parameters& p) {
        p("source", source, "").by_default("@frame");
        p("gain", gain, "");
        p("lift", lift, "");
    }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        const Vec4 texel = texel_at(source, round_to_int(in.pixel.x - 0.5F), round_to_int(in.pixel.y - 0.5F));
        return {texel.rgb() * gain + lift, texel.alpha()};
    }
};

/// The size of u's change across a pixel, in red, and of v's change down one, in green.
template <bool Differences>
struct Slopes : Textured {
    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        if (Differences) return {abs(dFdx(in->uv.x * in->uv.x)), abs(dFdy(in->uv.y * in->uv.y)), 0, 1};
        const Footprint footprint = in.footprint(&Varyings::uv);
        return {abs(footprint.across.x), abs(footprint.down.y), 0, 1};
    }
};
using FootprintSlopes = Slopes<false>;
using SlopesOfSquares = Slopes<true>;

/// Red where `sample_tiled` differs from `sample` in any bit, and the sum of what they read in green.
struct BothLookups : Surface {
    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& in, const Draw& /*draw*/) const {
        Bool differs = false;
        Float sum = 0;
        const auto compare = [&](const Texture& map, vec2 scale, vec2 shift) {
            const Vec4 quick = in.sample_tiled(map, &Varyings::uv, scale, shift);
            const Vec4 plain = sample(map, in.footprint(&Varyings::uv) * scale + shift);
            differs = differs || quick.x != plain.x || quick.y != plain.y || quick.z != plain.z || quick.w != plain.w;
            sum += quick.x;
        };
        // Only some points ask for this one, so the others' turns differ from one vector to the next.
        if (any(fract(in.pixel.x * (1.0F / 24)) < 0.1F)) compare(texture, tiling * 3.0F, offset);
        compare(texture, tiling, offset);
        compare(normal_map, tiling, offset);
        compare(normal_map, normal_tiling, offset);
        return {select(differs, 1, 0), sum, 0, 1};
    }
};

struct MainLight : Textured {
    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& /*in*/, const Draw& draw) const {
        return {draw.view.lights[draw.view.main_light].color, 1};
    }
};

struct AddLight : Textured {
    static RenderState state() { return {.blend = blends::additive}; }

    [[nodiscard]] Vec4 fragment(const Fragment<Varyings>& /*in*/, const Draw& draw) const {
        return {draw.view.lights[draw.light].color, 1};
    }
};

/// The sum of the lights' colours, by a pass for each.
struct LightByLight : Textured {
    static void passes(Passes& p) {
        p.draw<MainLight>();
        p.draw<AddLight>(PassRole::EachLight);
    }
};

TESSERA_EFFECT(Relay, "relay", "");
TESSERA_EFFECT(FootprintSlopes, "footprint", "");
TESSERA_EFFECT(SlopesOfSquares, "differences", "");
TESSERA_EFFECT(BothLookups, "both_lookups", "");
TESSERA_EFFECT(LightByLight, "light_by_light", "");

}  // namespace
