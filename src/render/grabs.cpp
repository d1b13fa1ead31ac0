#include "render/grabs.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "render/picture_use.hpp"

namespace tessera {
namespace {

std::size_t pixels_in(const Rect& region) { return static_cast<std::size_t>(region.size().x) * region.size().y; }

/// The same part of a picture of another size, rounded outwards.
Rect rescaled(const Rect& region, ivec2 from, ivec2 to) {
    return region.empty() ? region : Rect{region.min * to / from, (region.max * to + from - 1) / from};
}

}  // namespace

RenderTarget* ViewGrabs::UnitGrabs::input(int index) const {
    if (index != EffectPass::frame) return offscreen.at(index);
    const auto& inputs = unit->material->frame_inputs;
    return grabs[std::ranges::find(inputs, FrameInput::Binding::PassInput, &FrameInput::binding) - inputs.begin()];
}

ViewGrabs::ViewGrabs(FramePlan& plan, PlannedPass& pass, std::span<const OrderedUnit> order) {
    for (std::size_t index = 0; index < order.size(); ++index) {
        const DrawUnit& unit = *order[index].unit;
        if (order[index].peel != DepthPeel::Mark && (unit.post || unit.material->reads(FrameInput::Source::Grab)))
            add_targets(plan, pass, units_[index] = {.unit = &unit});
    }
    // From the last unit to the first, since what a grab reads has to be right in all that is drawn before it.
    for (const auto& [index, own] : units_ | std::views::reverse) find_regions(own, pass);
    for (auto& [index, own] : units_) own.shown = picture_use(*own.unit, {}, pass.viewpoint, pass.region).shown;
}

void ViewGrabs::add_targets(FramePlan& plan, const PlannedPass& pass, UnitGrabs& own) {
    using Color = RenderTarget::Color;
    const BoundMaterial& material = *own.unit->material;
    std::map<std::size_t, RenderTarget*> unnamed;
    for (const FrameInput& input : material.frame_inputs) {
        own.grabs.push_back(nullptr);
        if (input.source != FrameInput::Source::Grab) continue;
        const bool shared = input.request.name.id != 0 && !own.unit->post;
        RenderTarget*& target = shared ? named_[input.request.name.id] : unnamed[input.pass];
        if (target == nullptr) {
            // A post pass that hands the frame on must change no pixel, so it gets every bit.
            target = &plan.frame.targets.add({.name = own.unit->name(),
                                              .color = own.unit->post ? Color::Float : Color::Hdr,
                                              .picture = {.size = pass.viewpoint.size},
                                              .asked_by = own.unit});
            own.taken.emplace_back(input.pass, target);
        }
        target->has_depth = target->has_depth || input.request.with_depth;
        if (target->color == Color::Hdr)
            target->picture.levels = std::max(target->picture.levels, levels_for(input.request, pass.viewpoint.size));
        own.grabs.back() = target;
    }
    if (unnamed.size() == 1 && own.taken.size() == 1 && !plan.request.keep_targets)
        own.taken[0].second->transient = true;

    for (const BoundPass& bound : material.passes) {
        own.offscreen.push_back(nullptr);
        if (!bound.pass->offscreen_level) continue;
        const int divisor = 1 << std::clamp(*bound.pass->offscreen_level, 0, 14);
        own.offscreen.back() =
            &plan.frame.targets.add({.use = RenderTarget::Use::Offscreen,
                                     .name = fmt::format("{} {}", material.material->name, own.offscreen.size()),
                                     .color = Color::Float,
                                     .picture = {.size = (pass.viewpoint.size + divisor - 1) / divisor},
                                     .asked_by = own.unit});
    }
}

void ViewGrabs::find_regions(const UnitGrabs& own, PlannedPass& pass) {
    const BoundMaterial& material = *own.unit->material;
    const auto want = [](RenderTarget& target, const Rect& read) {
        target.picture.region = target.picture.region.joined(read);
    };
    // Grabs that are taken between a unit's passes depend on each other, as those of different units do.
    for (std::size_t number = material.passes.size(); number-- > 0;) {
        const BoundPass& bound = material.passes[number];
        const RenderTarget* offscreen = own.offscreen[number];
        const Picture drawn = offscreen != nullptr ? offscreen->picture : Picture{pass.viewpoint.size, pass.region};
        for (const int index : bound.pass->inputs) {
            RenderTarget& input = *own.input(index);
            const ivec2 size = input.picture.size;
            want(input, within_reach(rescaled(drawn.region, drawn.size, size), std::abs(bound.request.reach), size));
        }
        for (std::size_t which = 0; which < own.grabs.size(); ++which) {
            const FrameInput& input = material.frame_inputs[which];
            if (own.grabs[which] == nullptr || input.pass != number) continue;
            if (input.binding != FrameInput::Binding::PassInput)
                want(*own.grabs[which], picture_use(*own.unit, input.request, pass.viewpoint, pass.region).read);
            pass.region = pass.region.joined(own.grabs[which]->picture.region);
        }
    }
}

const Texture* ViewGrabs::inputs_of(std::size_t unit, std::size_t number, PlannedPass& pass) const {
    const UnitGrabs& own = units_.at(unit);
    std::vector<Texture> textures;
    for (const int index : own.unit->material->passes[number].pass->inputs) {
        textures.push_back(
            {.picture = &own.input(index)->picture, .linear_light = pass.view.color_space == ColorSpace::Linear});
    }
    return pass.keep(std::move(textures)).data();
}

bool ViewGrabs::take_before(std::size_t unit, std::size_t number, PlannedPass& pass) const {
    const auto own = units_.find(unit);
    if (own == units_.end()) return false;
    bool found = false;
    for (const auto& [before, target] : own->second.taken) {
        found = found || before == number;
        if (before == number && !target->picture.region.empty())
            pass.grabs.push_back({pass.draws.size(), target, own->second.shown});
    }
    return found;
}

void fit_grabs_to_budget(FramePlan& plan, PlannedPass& pass, std::size_t bytes_per_waiting_pixel) {
    constexpr std::size_t binned_triangle_bytes = 48;
    Rect waiting;
    std::size_t copies = 0;
    for (const PlannedGrab& grab : pass.grabs) {
        waiting = waiting.joined(grab.target->picture.region);
        copies += pixels_in(grab.target->picture.region) * sizeof(vec4);
    }
    if (pass.grabs.empty()) return;
    std::size_t triangles = 0;
    for (const DrawCall& draw : pass.draws) triangles += draw.mesh->triangle_count();
    if (4 * triangles * binned_triangle_bytes > plan.request.waiting_bytes) waiting = pass.region;  // For more batches.
    // Passes of their own need every grab in memory at once, which may be worse.
    if (pixels_in(waiting) * bytes_per_waiting_pixel <= std::max(plan.request.waiting_bytes, copies)) return;

    for (const PlannedGrab& grab : std::exchange(pass.grabs, {})) {
        grab.target->transient = false;
        PlannedPass& again = plan.add_pass(grab.target, pass.viewpoint);
        const auto count = static_cast<std::ptrdiff_t>(grab.before_draw);
        again.samples = pass.samples;
        again.clear_color = pass.clear_color;
        again.draws.assign(pass.draws.begin(), pass.draws.begin() + count);
        again.units.assign(pass.units.begin(), pass.units.begin() + count);
        again.inputs = pass.inputs;
        pass.inputs.push_back(grab.target);
        for (PlannedPass* offscreen : grab.then) {
            offscreen->inputs = pass.inputs;
            pass.inputs.push_back(offscreen->target);
        }
    }
}

}  // namespace tessera
