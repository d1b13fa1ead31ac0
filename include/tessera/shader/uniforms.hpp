#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <tessera/image/image.hpp>
#include <tessera/math/rect.hpp>
#include <tessera/shader/atmosphere.hpp>
#include <tessera/shader/uniform_types.hpp>

// What stays the same over a draw. "World" space has the scene's axes and its origin at the frame's camera, so that
// floats are precise where the viewer is.

namespace tessera {

/// The depths of what a light sees, reversed: 0 is nothing.
struct ShadowMap {
    /// Texels beyond what lookups may centre on, at each side, for the filter to read.
    static constexpr int margin = 4;

    const float* depths = nullptr;  ///< `size` rows of `size`. A point light has six faces, as a cube does.
    int size = 0;
    mat4x3 map_from_world{1};  ///< Distant: gives the texel and the depth.
    float near = 0;            ///< Point: depth is `near` over the distance along the face's axis.
    float texel_width = 0;     ///< In the world. Point: at distance 1.

    /// Distant: a map of more of the scene in less detail, for the points that this one does not cover.
    const ShadowMap* wider = nullptr;
};

struct LightSource {
    vec4 place{0, 1, 0, 0};  ///< `(position, 1)`, or `(unit vector to the light, 0)` for a distant one.
    vec3 color{0};           ///< Times the intensity.
    float inverse_range = 0;
    float radius = 0;  ///< The sine of the angular radius of the disc that a glossy surface shows of it.

    /// A spot's share is `saturate(cos(angle from the axis) · cone_scale + cone_offset)²`.
    vec3 axis{0};
    float cone_scale = 0;
    float cone_offset = 1;

    const ShadowMap* shadow = nullptr;

    [[nodiscard]] bool distant() const { return place.w == 0; }
};

/// What a `Cubemap` refers to.
struct CubeTexels {
    const Texels* faces = nullptr;  ///< Without them, the gradient is used.
    vec3 zenith{0};
    vec3 horizon{0};
    vec3 ground{0};

    // Only for a parameter that is declared `prefiltered()`. See image/prefilter.hpp.
    const Texels* prefiltered = nullptr;  ///< Of `faces`, if there are any.
    const Texels* ggx_table = nullptr;

    struct Room {
        vec3 min;
        vec3 max;
        vec3 center;
        float slack;  ///< How far outside a wall rounding can put a point that is on it.
    };
    std::optional<Room> room;  ///< For box projection.
};

/// A mirror on the way from the real eye to the eye of a view.
struct Bounce {
    vec4 plane;  ///< Faces `eye`.
    vec3 eye;    ///< Before this mirror reflected it.
};

/// The camera of one picture, and the light and air of its scene.
struct View {
    mat4 clip_from_world{1};  ///< Visible points have |x|, |y| ≤ w and 0 ≤ z ≤ w. Up is +y, and nearer is greater z.
    vec4 clip_plane{0};       ///< Only points with `dot(clip_plane, (p, 1)) ≥ 0` are drawn.
    bool reverses_winding = false;
    ivec2 size{1};
    vec3 eye{0};
    vec3 backward{0, 0, 1};  ///< The opposite of the way the camera looks.
    bool orthographic = false;
    std::span<const Bounce> bounces;

    dvec3 origin{0};  ///< Of world space, in the scene's own coordinates.
    float time = 0;
    std::span<const LightSource> lights;
    vec3 ambient{0};
    std::optional<Fog> fog;  ///< Its `base_height` is in world space.

    float exposure = 1;  ///< A factor.
    ToneCurve tone_curve = ToneCurve::None;
    bool unbounded = false;  ///< Colours may pass 1, as in a probe.
};

/// Where one mesh is.
struct Placement {
    mat4x3 world_from_local{1};
    mat3 normal_world_from_local{1};
    float handedness = 1;        ///< −1 if the transform mirrors.
    mat4x3 world_from_owner{1};  ///< Of the object or instance that the mesh is a part of.
    vec3 anchor{0};              ///< Where the owner stands, in its own space.
};

/// A grabbed or mirrored picture of the view's size, of which only `region` has been drawn.
struct Picture {
    Rect region;
    const Rgba16* color = nullptr;  ///< Premultiplied texels, row after row.
    bool unbounded = false;         ///< Their format.
    const float* depth = nullptr;   ///< Of each pixel's first sample, if it was asked for.

    /// How many values each array must have room for. The sampler reads a little past the last, and ignores it.
    static std::size_t room_for(const Rect& region) {
        return static_cast<std::size_t>(region.size().x) * (region.size().y + 1) + 4;
    }
};

/// What an effect asks the renderer to put in `Draw::picture`.
struct PictureRequest {
    enum class Source : std::uint8_t {
        None,
        Grab,    ///< The frame as drawn so far.
        Mirror,  ///< The scene as mirrored in the object's plane.
    };

    Source source = Source::None;
    float reach = 1e9F;  ///< The effect reads up to `reach + reach_over_w / w` pixels from its own.
    float reach_over_w = 0;
    Label name{};               ///< Grab: those of one name share a picture. Without a name, each has a fresh one.
    bool with_depth = false;    ///< Whether `Picture::depth` is filled.
    int samples = 1;            ///< Mirror.
    bool oblique_clip = false;  ///< Mirror: clip with the near plane, where that is precise enough.
    bool objects_only = false;  ///< Mirror: leave the sky and the background transparent.
};

}  // namespace tessera
