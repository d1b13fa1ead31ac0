#include "render/data_passes.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <tessera/base/error.hpp>

#include "render/data_arrays.hpp"
#include "render/surface_ids.hpp"

namespace tessera {
namespace {

/// A surface that is blended over the frame is solid where it covers at least this much.
constexpr float solid_alpha = 0.5F;

/// None for a draw that only adds to the frame or tints it.
std::optional<RenderState> state_for_data(const DrawCall& draw) {
    RenderState state = draw.state();
    state.centroid = false;
    if (state.color_mask == 0) return state;  // What it does to depth and stencil still counts.
    const vec2 left = draw.background_left();
    if (state.blend && left == vec2(1, 0)) return {};
    if (state.blend && left.y < 0) state.alpha_cutoff = std::max(state.alpha_cutoff, solid_alpha);
    state.depth_write = state.depth_write || state.blend;
    state.blend.reset();
    state.color_mask = 0b1111;
    return state;
}

bool shows_in_data(const DrawCall& draw, const DrawUnit& unit) {
    const bool repeats = draw.peel == DepthPeel::Mark || draw.peel == DepthPeel::InFront || draw.bindings.light >= 0;
    return unit.instance != nullptr && unit.instance->owner->framed && !repeats &&
           (!unit.extra_pass || draw.state().color_mask == 0);
}

bool has_room_for_attribute(const Program& program) {
    return program.varying_count <= max_varyings - GBufferProgram::attribute_rows;
}

class DataPlanner {
public:
    using Attribute = GBufferProgram::Attribute;
    using Vertices = GBufferProgram::Vertices;

    DataPlanner(FramePlan& plan, PlannedPass& main)
        : plan_(plan), main_(main), ids_(plan.frame.scene), programs_(main.keep(std::deque<GBufferProgram>())) {}

    void plan_gbuffer(Attribute attribute, std::vector<DataOutput> outputs) {
        if (outputs.empty()) return;
        const DataArrays& arrays = main_.keep(DataArrays(plan_.frame, plan_.request.region, std::move(outputs)));
        main_has_same_fragments() ? attach_to_main(attribute, arrays) : add_own_pass(attribute, arrays);
    }

private:
    /// Whether the picture's pass finds just the fragments that a pass for data would.
    [[nodiscard]] bool main_has_same_fragments() const {
        if (!plan_.request.second_target || main_.data != nullptr || main_.samples > 1 || !main_.grabs.empty())
            return false;
        for (std::size_t index = 0; index < main_.draws.size(); ++index) {
            const DrawCall& draw = main_.draws[index];
            const RenderState& state = draw.state();
            if (draw.peel != DepthPeel::None) return false;
            if (!shows_in_data(draw, *main_.units[index])) {
                if (!state.blend || state.depth_write || state.stencil) return false;
                continue;
            }
            const bool is_opaque = !state.blend && (state.color_mask == 0 || state.color_mask == 0b1111);
            const bool may_read_passes = draw.cuts_out() && !main_.inputs.empty();
            if (!is_opaque || may_read_passes || draw.sort_group != 0 || draw.program().writes_depth ||
                !has_room_for_attribute(draw.program()))
                return false;
        }
        return true;
    }

    void attach_to_main(Attribute attribute, const DataArrays& arrays) {
        main_.data = &arrays;
        for (std::size_t index = 0; index < main_.draws.size(); ++index) {
            DrawCall& draw = main_.draws[index];
            const DrawUnit& unit = *main_.units[index];
            if (shows_in_data(draw, unit)) draw.data = &link(draw, unit, Vertices::Nothing, attribute);
        }
    }

    void add_own_pass(Attribute attribute, const DataArrays& arrays) {
        RenderTarget& target = plan_.frame.targets.add({.use = RenderTarget::Use::Data,
                                                        .name = "G-buffer",
                                                        .picture = {main_.viewpoint.size, plan_.request.region},
                                                        .sink = &arrays});
        PlannedPass& pass = plan_.add_pass(&target, main_.viewpoint);
        // A vertex stage or a cut-out may read these.
        std::ranges::copy_if(main_.inputs, std::back_inserter(pass.inputs),
                             [](const RenderTarget* input) { return input->color == RenderTarget::Color::Texture; });
        main_.inputs.push_back(&target);

        auto& states = pass.keep(std::map<const RenderState*, std::optional<RenderState>>());
        for (std::size_t index = 0; index < main_.draws.size(); ++index) {
            const DrawUnit& unit = *main_.units[index];
            const DrawCall& shown = main_.draws[index];
            if (!shows_in_data(shown, unit)) continue;
            const auto [state, fresh] = states.try_emplace(&shown.state());
            if (fresh) state->second = state_for_data(shown);
            if (!state->second) continue;

            DrawCall call{
                shown.mesh,
                {&shown.program(), unit.material->values.data(), &pass.view, shown.bindings.placement, &*state->second},
                shown.stencil_owner};
            if (call.cuts_out() && !has_room_for_attribute(call.program())) {
                throw Error(
                    fmt::format("material \"{}\": for data, a shader that discards may have {} floats of varyings",
                                unit.material->material->name, max_varyings - GBufferProgram::attribute_rows));
            }
            call.bindings.program = &link(call, unit, call.cuts_out() ? Vertices::All : Vertices::Positions, attribute);
            pass.add_draw(call, unit);
        }
    }

    const Program& link(const DrawCall& draw, const DrawUnit& unit, Vertices vertices, Attribute attribute) {
        const std::uint32_t id =
            ids_.of(unit.instance->object_index, unit.instance->index, draw.bindings.placement->part);
        GBufferProgram& linked = programs_.emplace_back(GBufferProgram{&draw.program(), vertices, attribute, id});
        plan_.request.link_gbuffer(linked);
        return linked.program;
    }

    FramePlan& plan_;
    PlannedPass& main_;
    SurfaceIds ids_;
    std::deque<GBufferProgram>& programs_;
};

}  // namespace

void plan_data(FramePlan& plan, PlannedPass& main) {
    const std::span<const DataOutput> outputs = plan.request.data;
    if (outputs.empty()) return;
    const auto is_normal = [](const DataOutput& output) {
        return output.kind == DataKind::Normal || output.kind == DataKind::CameraNormal;
    };
    const bool wants_normals = std::ranges::any_of(outputs, is_normal);
    std::vector<DataOutput> with_normals;
    std::vector<DataOutput> with_uvs;
    for (const DataOutput& output : outputs)
        (wants_normals && output.kind != DataKind::Uv ? with_normals : with_uvs).push_back(output);

    DataPlanner planner(plan, main);
    planner.plan_gbuffer(GBufferProgram::Attribute::Normal, std::move(with_normals));
    planner.plan_gbuffer(GBufferProgram::Attribute::Uv, std::move(with_uvs));
}

}  // namespace tessera
