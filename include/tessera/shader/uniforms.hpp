#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include <tessera/image/image.hpp>
#include <tessera/image/sampling.hpp>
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

    /// Distant: the tangent of the light's angular radius. Above 0, a shadow blurs as it leaves its caster.
    float softness = 0;

    /// Glass is not in `depths`. It has a map of its own, whose `tints` hold what it lets through, with the faces under
    /// each other.
    const ShadowMap* glass = nullptr;
    const Picture* tints = nullptr;

    /// With MSAA, the frame's camera: its backward axis, and the width of a pixel, `x + y · distance` along that axis.
    vec3 camera_backward{0};
    vec2 pixel_width{0};

    /// Distant: the change of depth over one unit of the world.
    [[nodiscard]] float depth_per_unit() const {
        return glm::length(vec3(map_from_world[0].z, map_from_world[1].z, map_from_world[2].z));
    }

    /// Its radius, in texels.
    [[nodiscard]] int widest_penumbra() const { return softness > 0 ? size / 24 : 0; }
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

/// The lights of a view. Past the last stands a black one, so a shader that takes the first may run in a scene with
/// none.
struct LightList : std::span<const LightSource> {
    using span::span;

    inline static const LightSource black{};

    const LightSource& operator[](std::size_t index) const { return index < size() ? data()[index] : black; }
    [[nodiscard]] const LightSource& front() const { return (*this)[0]; }
    [[nodiscard]] const LightSource& back() const { return (*this)[size() - 1]; }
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
    std::optional<mat3> faces_from_world;  ///< For a studio, which turns with the camera.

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

/// What the vertex stage gives.
enum class PositionSpace : std::uint8_t {
    World,
    ProjectiveWorld,  ///< With a w of its own. Only the part with w ≥ 0 is drawn.
    Clip,             ///< That of `View::clip_from_world`.
};

/// The values that a render target holds.
enum class ColorRange : std::uint8_t {
    Hdr,   ///< Light, from 0 to `View::brightest`. Alpha is within [0, 1].
    Unit,  ///< Within [0, 1], as in gamma space.
    Raw,   ///< Any four floats, as in a buffer.
};

/// The camera of one picture, and the light and air of its scene.
struct View {
    mat4 clip_from_world{1};  ///< Visible points have |x|, |y| ≤ w and 0 ≤ z ≤ w. Up is +y, and nearer is greater z.
    vec4 clip_plane{0};       ///< Only points with `dot(clip_plane, (p, 1)) ≥ 0` are drawn.
    bool reverses_winding = false;

    // The same camera, for shaders that work in other spaces. In eye space it looks along −z.
    mat4 eye_from_world{1};
    mat4 clip_from_eye{1};
    mat4 world_from_clip{1};
    float near = 0;                                      ///< Unless the scene gives one, it is all but 0.
    float far = std::numeric_limits<float>::infinity();  ///< Likewise infinite, under perspective.
    float reach = 1;                                     ///< From the eye to the farthest of the scene.

    ivec2 size{1};
    vec3 eye{0};
    vec3 backward{0, 0, 1};  ///< The opposite of the way the camera looks.
    bool orthographic = false;
    std::span<const Bounce> bounces;

    dvec3 origin{0};  ///< Of world space, in the scene's own coordinates.
    float time = 0;
    LightList lights;
    int main_light = -1;  ///< The index of the brightest distant light, if there is one.
    vec3 ambient{0};

    /// Ambient occlusion, if the scene has it. Its `depth` holds distances along the camera's axis, with the hidden
    /// share of the hemisphere in their lowest eight bits.
    const Picture* occlusion = nullptr;

    /// The view is a light's, and asks an effect whose request has `tints_shadows` for the light that it lets through.
    bool wants_transmittance = false;

    std::optional<Fog> fog;  ///< Its `base_height` is in world space.

    // What the finished light will get. Shaders leave that to the rasterizer.
    float exposure = 1;  ///< A factor.
    ToneCurve tone_curve = ToneCurve::None;

    ColorSpace color_space = ColorSpace::Linear;
    ColorRange range = ColorRange::Hdr;

    static constexpr float brightest = 65504;
    [[nodiscard]] float ceiling() const { return range == ColorRange::Unit ? 1 : brightest; }
};

/// Where one mesh is.
struct Placement {
    mat4x3 world_from_local{1};
    mat3 normal_world_from_local{1};
    float handedness = 1;        ///< −1 if the transform mirrors.
    mat4x3 world_from_owner{1};  ///< Of the object or instance that the mesh is a part of.
    vec3 anchor{0};              ///< Where the owner stands, in its own space.
    int instance = 0;            ///< Among those of its object.
    int part = 0;                ///< Among those of its model.
};

/// A render target as a shader reads it: a grab, a reflection, `@depth`, a buffer or the result of an offscreen pass.
/// Only `region` has been drawn. Each array holds its rows one after another, from the top.
struct Picture {
    /// The distance that `@depth` gives where nothing was drawn, unless the camera has a far plane.
    static constexpr float endless = 1e18F;

    ivec2 size{1};
    Rect region;
    const Rgba16* texels = nullptr;  ///< Premultiplied colour, in `TexelFormat::Hdr`,
    const vec4* floats = nullptr;    ///< or in full precision.
    const float* depth = nullptr;    ///< Of each pixel's first sample, if it was asked for.

    // For reading it as a `Texture`. Without colours, that gives the distance `(x + y·depth) / (z + w·depth)`.
    Sampling sampling{Wrap::Clamp, Wrap::Clamp, Filter::Linear};
    vec4 distance_from_depth{0};

    /// Above 1, `texels` is followed by smaller and smaller copies of it, each half the size of the last.
    int levels = 1;

    /// For a reflection that something touches: see `clear_of_seam`.
    struct Contact {
        vec4 height;     ///< Times (pixel, depth, 1): how many pixels above the mirror what is reflected there lies.
        vec3 vanishing;  ///< `xy − z · pixel` is the way that its image moves for each pixel of that height.
    };
    std::optional<Contact> contact;

    [[nodiscard]] Picture next_level() const {
        return {.size = (size + 1) / 2,
                .region = halved(region),
                .texels = texels + room_for(region),
                .levels = levels - 1};
    }
    static Rect halved(const Rect& region) { return {region.min / 2, (region.max + 1) / 2}; }

    /// A level stands for a Gaussian blur of this deviation, in its own texels.
    static constexpr float level_deviation = 0.8F;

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
    float reach = 1e9F;  ///< The effect reads up to `reach + reach_over_w / w` texels from its own.
    float reach_over_w = 0;
    Label name{};                ///< Grab: those of one name share a picture. Without a name, each has a fresh one.
    bool with_depth = false;     ///< Whether `Picture::depth` is filled.
    int samples = 1;             ///< Mirror.
    bool oblique_clip = false;   ///< Mirror: clip with the near plane, where that is precise enough.
    bool objects_only = false;   ///< Mirror: leave the sky and the background transparent.
    bool tints_shadows = false;  ///< Grab: see `View::wants_transmittance`.

    /// It also reads where points show that lie up to this far from its surface, in the mesh's units.
    float reach_in_mesh = 0;

    /// Grab: the largest deviation that it gives `sample_blurred`, as a share of the picture's height.
    float blur = 0;

    /// A frame in which nothing is lit needs no shadow maps and no ambient occlusion.
    bool lit = true;
};

}  // namespace tessera
