#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tessera/geometry/mesh.hpp>
#include <tessera/image/texels.hpp>
#include <tessera/math/rect.hpp>
#include <tessera/raster/tuning.hpp>
#include <tessera/shader/batches.hpp>

namespace tessera {

/// One mesh, drawn once with one effect.
struct DrawCall {
    const Mesh* mesh = nullptr;
    const Program* program = nullptr;
    Bindings bindings;

    /// 0 is the frame's stencil. Consecutive draws with the same other number, below 2²³, share one of their own.
    std::int32_t stencil_owner = 0;

    /// The fragments of consecutive draws with the same number, other than 0, are sorted far to near at each sample.
    /// No grab may fall inside such a group.
    std::uint32_t sort_group = 0;

    [[nodiscard]] const RenderState& state() const { return *bindings.state; }
    [[nodiscard]] bool cuts_out() const { return state().alpha_cutoff > 0 || program->has_coverage; }

    /// Whether front faces wind clockwise in this view.
    [[nodiscard]] bool mirrored() const {
        return (bindings.placement->handedness < 0) != bindings.view->reverses_winding;
    }
};

/// Where the resolved pixels of `region` go. Each array that is given starts at the region's top left.
struct Output {
    Rect region;
    Rgba8* bytes = nullptr;   ///< sRGB with straight alpha.
    float* depths = nullptr;  ///< Of each pixel's first sample.
    Texel* texels = nullptr;  ///< Linear and premultiplied.
    TexelFormat format = TexelFormat::Unit;
    int texel_row_padding = 0;  ///< Texels to skip after each row.

    /// Of each pixel's first sample: the last stencil that draws had to themselves there or, if that holds 0, the
    /// frame's. The array must start out as zeros.
    std::uint8_t* stencils = nullptr;
};

/// A copy of the frame, taken just before one draw.
struct Grab {
    std::size_t before_draw = 0;
    Output output;

    /// These pixels are drawn up to the next grab before that one is taken. A later grab may then reuse the memory of
    /// this one, if nothing else reads it.
    Rect readers;
};

/// Is told which draws show in which pixels, from any thread.
class Witness {
public:
    virtual ~Witness() = default;

    /// Bit `4y + x` of `pixels` stands for the pixel at `corner + (x, y)`.
    virtual void saw(std::size_t draw, ivec2 corner, std::uint32_t pixels) = 0;
};

class Tracer;

/// One picture: clear, draw in order, resolve.
struct Pass {
    ivec2 size{1};
    int samples = 1;
    Rect region;          ///< What has to be drawn. It holds the regions of the output and of every grab.
    vec4 clear_color{0};  ///< Premultiplied.
    std::span<const DrawCall> draws;
    std::span<const Grab> grabs;  ///< In order.
    Output output;
    Witness* witness = nullptr;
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
};

}  // namespace tessera
