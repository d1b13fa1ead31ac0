#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>

#include <tessera/geometry/mesh.hpp>
#include <tessera/image/texels.hpp>
#include <tessera/math/rect.hpp>
#include <tessera/raster/display.hpp>
#include <tessera/raster/tuning.hpp>
#include <tessera/shader/batches.hpp>

namespace tessera {

/// A second depth buffer, which splits a draw's fragments into those behind a layer and those in front (Everitt 2001,
/// "Interactive order-independent transparency"). Where nothing has marked it, all count as behind.
enum class DepthPeel : std::uint8_t {
    None,
    Mark,  ///< Fragments that pass the tests mark the layer. The nearest counts.
    Behind,
    InFront,  ///< Or level with it.
};

/// How positions from a vertex stage reach clip space.
struct Projection {
    mat4 clip_from_position;
    vec4 clip_plane;  ///< Only positions p with `dot(clip_plane, p) ≥ 0` are drawn.
};

/// One mesh, drawn once with one program.
struct DrawCall {
    const Mesh* mesh = nullptr;
    Bindings bindings;

    /// 0 is the frame's stencil. Consecutive draws with the same other number, below 2²³, share one of their own.
    std::int32_t stencil_owner = 0;

    /// The fragments of consecutive draws with the same number, other than 0, are sorted far to near at each sample.
    /// No grab may fall inside such a group.
    std::uint32_t sort_group = 0;

    /// What it leaves in an id target, below 2²⁴. A draw with 0 leaves that as it is.
    std::uint32_t id = 0;

    DepthPeel peel = DepthPeel::None;

    /// It shows the frame that lies under it, as glass does, so it hides no id.
    bool see_through = false;

    /// It hands on the frame, as a post pass does, so what was bare background stays so.
    bool keeps_background = false;

    /// Optional, in a pass with a `data` output. Its `vertex` adds rows to what the draw's own has left in the table,
    /// and its `fragment` gives the data of the same fragments, which is not blended.
    const Program* data = nullptr;

    [[nodiscard]] const Program& program() const { return *bindings.program; }
    [[nodiscard]] const RenderState& state() const { return *bindings.state; }

    /// Whether `Program::cut_out` runs before the depth test.
    [[nodiscard]] bool cuts_out() const {
        return state().alpha_cutoff > 0 || program().discards || program().writes_depth;
    }

    [[nodiscard]] bool hides_ids() const { return !state().blend && state().color_mask == 0b1111 && !see_through; }

    /// A fragment of alpha α leaves `x + y·α` of the background that was in its sample.
    [[nodiscard]] vec2 background_left() const {
        const BlendEquation color = state().blend.value_or(Blend{}).color;
        const bool tints = color.src == BlendFactor::DstColor || color.op == BlendOp::Min || color.op == BlendOp::Max;
        if (keeps_background || tints || (state().color_mask & 0b111) != 0b111) return {1, 0};
        if (color.dst == BlendFactor::OneMinusSrcAlpha) return {1, -1};
        if (color.dst == BlendFactor::SrcAlpha) return {0, 1};
        return {color.dst == BlendFactor::Zero ? 0 : 1, 0};
    }

    [[nodiscard]] Projection projection() const {
        const View& view = *bindings.view;
        if (program().position_space != PositionSpace::Clip) return {view.clip_from_world, view.clip_plane};
        return {mat4(1), view.clip_plane * view.world_from_clip};
    }

    /// Whether front faces wind clockwise in this view.
    [[nodiscard]] bool mirrored() const {
        return (bindings.placement->handedness < 0) != bindings.view->reverses_winding;
    }
};

/// One pixel of an id target: the draws that show in it, in front or through what is blended over them.
struct PixelIds {
    /// `256 · id + a bit for each sample that it shows in`: the four greatest ids, descending, and then zeros.
    std::array<std::uint32_t, 4> layers{};

    void add(std::uint32_t id, std::uint32_t samples, bool hides) {
        std::array<std::uint32_t, 5> all{id << 8U | samples};
        std::size_t count = 1;
        for (std::uint32_t layer : layers) {
            if (hides) layer &= ~samples;
            if (layer >> 8U == id) {
                all[0] |= layer;
            } else if ((layer & 255U) != 0) {
                all[count++] = layer;
            }
        }
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (all[i] < all[i + 1]) std::swap(all[i], all[i + 1]);
            layers[i] = all[i];
        }
    }

    bool operator==(const PixelIds&) const = default;
};

/// Is given each tile as it is finished, on any thread.
class TileSink {
public:
    /// Four channels of 4×4 pixels.
    using Block = float[4][16];

    virtual ~TileSink() = default;

    /// `area` is part of the tile whose top-left pixel is `corner`. The blocks run in rows of 16 from there, and are
    /// null where nothing was drawn.
    virtual void take(ivec2 corner, const Rect& area, const Block* blocks) const = 0;
};

/// Where the resolved pixels of `region` go. Each array that is given starts at the region's top left.
struct Output {
    Rect region;
    Rgba8* bytes = nullptr;   ///< As the pass's `display` shows them, with straight alpha.
    float* depths = nullptr;  ///< Of each pixel's first sample.
    Texel* texels = nullptr;  ///< Light, premultiplied.
    TexelFormat format = TexelFormat::Hdr;
    int texel_row_padding = 0;  ///< Texels to skip after each row.

    /// Of each pixel's first sample: the last stencil that draws had to themselves there or, if that holds 0, the
    /// frame's. The array must start out as zeros.
    std::uint8_t* stencils = nullptr;

    vec4* floats = nullptr;   ///< As `texels`, in full precision.
    PixelIds* ids = nullptr;  ///< Not for a grab. The array must start out as zeros.

    const TileSink* sink = nullptr;  ///< As `floats`.

    [[nodiscard]] bool takes_light() const { return texels != nullptr || floats != nullptr || sink != nullptr; }

    [[nodiscard]] std::size_t index_of(ivec2 pixel) const {
        return static_cast<std::size_t>(pixel.y - region.min.y) * region.size().x + (pixel.x - region.min.x);
    }
};

/// A copy of the frame, taken just before one draw.
struct Grab {
    std::size_t before_draw = 0;
    Output output;

    /// These pixels are drawn up to the next grab before that one is taken. A later grab may then reuse the memory of
    /// this one, if nothing else reads it.
    Rect readers;

    /// Optional. Runs once the grab is whole, before the draw. It may draw with another pipeline.
    std::function<void()> then;
};

class Tracer;

/// One render pass: clear, draw in order, resolve.
struct Pass {
    ivec2 size{1};
    int samples = 1;
    Rect region;          ///< What has to be drawn. It holds the regions of the output and of every grab.
    vec4 clear_color{0};  ///< Premultiplied.
    std::span<const DrawCall> draws;
    std::span<const Grab> grabs;  ///< In order.
    Output output;
    Display display;

    /// Optional. A second render target, which starts as zeros and takes what `DrawCall::data` gives, within the
    /// output's region. It needs one sample, no grabs, and the tiled pipeline.
    const TileSink* data = nullptr;

    Tracer* tracer = nullptr;  ///< For the reference pipeline only.
};

/// Draws passes, one at a time. It keeps its memory between them, and nothing else.
class Pipeline {
public:
    virtual ~Pipeline() = default;
    virtual void draw(const Pass& pass, Statistics& statistics) = 0;
};

/// The rasterizer of one instruction set.
class Rasterizer {
public:
    virtual ~Rasterizer() = default;
    [[nodiscard]] virtual std::unique_ptr<Pipeline> make_pipeline(const Tuning& tuning) const = 0;

    /// The memory that each pixel takes while its tile waits for a grab.
    [[nodiscard]] virtual std::size_t bytes_per_waiting_pixel(int samples) const = 0;
};

}  // namespace tessera
