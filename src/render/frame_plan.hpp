#pragma once

#include <deque>
#include <functional>
#include <vector>

#include <tessera/raster/pass.hpp>

#include "render/frame.hpp"
#include "shader/gbuffer.hpp"

namespace tessera {

/// A copy of a pass's colour, taken just before one of its draws.
struct PlannedGrab {
    std::size_t before_draw = 0;
    RenderTarget* target = nullptr;
    Rect readers;                    ///< As in `Grab`.
    std::vector<PlannedPass*> then;  ///< Offscreen passes that start from it, in order. They run at once.
};

/// One camera, its draws, what they read and where they go. The draws refer to it, so it never moves.
struct PlannedPass {
    RenderTarget* target = nullptr;  ///< Null for the picture itself.
    int face = 0;
    Viewpoint viewpoint;
    View view;
    int samples = 1;
    Rect region;  ///< All that has to be drawn: what is read of the target, and what its own grabs need for that.
    vec4 clear_color{0};

    std::vector<DrawCall> draws;
    std::vector<const DrawUnit*> units;  ///< Of each draw.
    std::vector<PlannedGrab> grabs;
    std::vector<RenderTarget*> inputs;  ///< Besides its own grabs.

    const TileSink* data = nullptr;  ///< As in `Pass`.

    /// In place of draws: fills the target from the inputs, in parallel loops.
    std::function<void()> compute;

    /// Keeps a value for draws to point to.
    template <class Value>
    Value& keep(Value value) {
        const auto kept = std::make_shared<Value>(std::move(value));
        kept_.push_back(kept);
        return *kept;
    }

    void add_draw(const DrawCall& draw, const DrawUnit& unit);

private:
    std::vector<std::shared_ptr<void>> kept_;
};

/// What is asked of a frame.
struct FrameRequest {
    Rect region;

    /// Where tiles that wait for a grab would take more than this, the grab gets a pass of its own.
    std::size_t waiting_bytes = 0;

    /// Every target keeps its own memory to the end, to be looked at.
    bool keep_targets = false;

    std::span<const DataOutput> data;
    LinkGBuffer* link_gbuffer = nullptr;  ///< For `data`.
    bool second_target = false;           ///< Whether the pipeline offers `Pass::data`.
};

/// Every pass of one frame, as data. Making it draws nothing. It refers to the frame.
struct FramePlan {
    FramePlan(Frame& of_frame, const FrameRequest& asked) : frame(of_frame), request(asked) {}
    FramePlan(const FramePlan&) = delete;
    FramePlan& operator=(const FramePlan&) = delete;

    Frame& frame;
    FrameRequest request;
    Display display;

    /// In an order in which each comes after those that write its inputs. The picture's own is the last.
    std::vector<PlannedPass*> passes;

    [[nodiscard]] PlannedPass& main() const { return *passes.back(); }

    /// A pass with no draws yet, which writes the next face of `target`. It joins `passes` only if it is read.
    PlannedPass& add_pass(RenderTarget* target, const Viewpoint& viewpoint);

    /// Fills `passes`. Throws `Error` for targets that are read in a circle.
    void order_passes(PlannedPass& last);

private:
    std::deque<PlannedPass> storage_;
};

/// Plans shadow maps, the ground, probes, render textures, reflections, grabs and post passes. The region that is asked
/// for flows backwards through them, growing by what each reads around a pixel.
///
/// Throws `Error` for pictures that show each other, and for a frame past the limits.
[[nodiscard]] std::unique_ptr<FramePlan> plan_frame(Frame& frame, const FrameRequest& request,
                                                    const Rasterizer& rasterizer);

}  // namespace tessera
