#include "render/view_planner.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>

#include "render/draw_order.hpp"
#include "render/full_screen.hpp"
#include "render/grabs.hpp"
#include "render/occlusion_pass.hpp"
#include "render/picture_use.hpp"

namespace tessera {
namespace {

/// What a view leaves out. Reflections inherit it.
struct Omissions {
    std::vector<bool> objects;
    bool sky = false;
};

struct ViewJob {
    RenderTarget* target = nullptr;
    Viewpoint viewpoint;
    int samples = 1;
    vec4 clear_color{0};
    const Omissions* omissions = nullptr;
    const Instance* mirror = nullptr;  ///< Leaves itself out of its reflection.
    bool objects_only = false;

    [[nodiscard]] bool omits(const DrawUnit& unit) const {
        if (unit.post) return target != nullptr;
        if (unit.instance == nullptr) return objects_only || (omissions != nullptr && omissions->sky);
        return unit.instance == mirror || (omissions != nullptr && omissions->objects[unit.instance->object_index]);
    }
};

/// A render texture or a probe that shows in some view, and has no passes yet.
using LiveTexture = std::variant<TextureRef, CubemapRef>;

class ViewPlanner {
public:
    ViewPlanner(FramePlan& plan, std::span<RenderTarget* const> shadow_maps, const Rasterizer& rasterizer)
        : plan_(plan), frame_(plan.frame), shadow_maps_(shadow_maps), rasterizer_(rasterizer) {
        const dvec4 background = glm::clamp(frame_.scene.image.background, 0.0, 1.0);
        background_ = dvec4(dvec3(background) * background.a, background.a);
    }

    PlannedPass& plan_all() {
        const ImageSettings& image = frame_.scene.image;
        const bool free_alpha = std::ranges::any_of(frame_.draws.units(), [](const DrawUnit& unit) {
            return !unit.material->effect->conventions.alpha_is_coverage;
        });
        plan_.display = {.exposure = frame_.exposure(),
                         .tone_curve = image.tone_curve,
                         .color_space = image.color_space,
                         .opaque = free_alpha && background_.a == 1};
        PlannedPass& main = plan_view({.viewpoint = frame_.viewpoint(),
                                       .samples = image.samples,
                                       .clear_color = plan_.display.clear_for(background_)});
        while (!waiting_.empty()) {
            const LiveTexture next = waiting_.back();
            waiting_.pop_back();
            std::visit([&](const auto& texture) { plan_texture(texture); }, next);
        }
        return main;
    }

private:
    /// What `plan_view` has in hand while it lists the draws.
    struct Assembly {
        const ViewJob& job;
        PlannedPass& pass;
        const ViewGrabs& grabs;
        RenderTarget* depth;
        Frustum frustum;
        std::uint32_t sort_group = 1;
        std::set<RenderTarget*> inputs;
    };

    PlannedPass& plan_view(const ViewJob& job) {
        if (++view_count_ > limits::views) {
            throw Error(
                fmt::format("the mirrors, probes and render textures of this scene multiply into more than {} views; "
                            "lower image.mirror_depth, or use fewer of them",
                            limits::views));
        }
        PlannedPass& pass = plan_.add_pass(job.target, job.viewpoint);
        pass.samples = job.samples;
        pass.clear_color = job.clear_color;
        pass.inputs.assign(shadow_maps_.begin(), shadow_maps_.end());

        std::vector<const DrawUnit*> units = frame_.draws.seen_from(job.viewpoint.eye);
        std::erase_if(units, [&](const DrawUnit* unit) { return job.omits(*unit); });
        const std::vector<OrderedUnit> order = order_around_glass(units);
        const ViewGrabs grabs(plan_, pass, order);
        plan_ambient_occlusion(plan_, pass, units);
        Assembly assembly{job, pass, grabs, plan_depth(pass, units), Frustum(job.viewpoint, pass.region)};
        pass.draws.reserve(order.size());
        pass.units.reserve(order.size());
        for (std::size_t index = 0; index < order.size(); ++index) add_unit(assembly, order[index], index);
        fit_grabs_to_budget(plan_, pass, rasterizer_.bytes_per_waiting_pixel(pass.samples));
        return pass;
    }

    /// `@depth` is a pass of its own with one sample, so that it holds all that is opaque whoever reads it.
    RenderTarget* plan_depth(PlannedPass& of, std::span<const DrawUnit* const> units) {
        Rect read;
        for (const DrawUnit* unit : units) {
            for (const FrameInput& input : unit->material->frame_inputs) {
                if (input.source == FrameInput::Source::Depth)
                    read = read.joined(picture_use(*unit, input.request, of.viewpoint, of.region).read);
            }
        }
        if (read.empty()) return nullptr;

        RenderTarget& target = plan_depth_pass(plan_, of.viewpoint, read, units);
        of.inputs.push_back(&target);
        return &target;
    }

    /// Sort groups and the places of grabs are settled before culling, so that the region changes no pixel.
    void add_unit(Assembly& assembly, const OrderedUnit& ordered, std::size_t index) {
        const DrawUnit& unit = *ordered.unit;
        const BoundMaterial& material = *unit.material;
        PlannedPass& pass = assembly.pass;
        const bool in_sight = !unit.stays_in_place() || unit.instance == nullptr ||
                              std::ranges::any_of(unit.pieces, [&](const Piece& piece) {
                                  return assembly.frustum.touches(piece.bounds);
                              });
        const bool marks = ordered.peel == DepthPeel::Mark;
        const UnitInputs inputs =
            in_sight && !marks ? find_inputs(assembly, unit, index) : UnitInputs{material.values.data()};
        const std::size_t first_grab = pass.grabs.size();

        for (std::size_t number = 0; number < material.passes.size(); ++number) {
            const BoundPass& bound = material.passes[number];
            if (assembly.grabs.take_before(index, number, pass) || bound.state.order != Order::Depth)
                ++assembly.sort_group;
            if (!in_sight || !bound.shows()) continue;

            DrawCall call = unit.call(bound, Piece{}, pass.view);  // Each piece is filled in below.
            call.bindings.effect = inputs.values;
            call.bindings.picture = inputs.picture_of(number);
            call.peel = ordered.peel;
            call.see_through = material.reads(FrameInput::Source::Grab);
            call.keeps_background = unit.post && call.see_through;
            call.sort_group = bound.state.order == Order::Depth && !marks ? assembly.sort_group : 0;
            if (marks) call.bindings.state = &pass.keep(marking_state(bound.state));
            if (unit.post) call.bindings.inputs = assembly.grabs.inputs_of(index, number, pass);
            if (bound.pass->offscreen_level) {
                add_offscreen(pass, unit, call, assembly.grabs.offscreen(index, number), first_grab);
            } else {
                add_calls(assembly, unit, bound, call);
            }
        }
    }

    void add_calls(Assembly& assembly, const DrawUnit& unit, const BoundPass& bound, DrawCall call) {
        PlannedPass& pass = assembly.pass;
        const auto add_piece = [&](const Piece& piece) {
            call.mesh = piece.mesh;
            call.bindings.placement = &piece.placement;
            if (call.bindings.picture != nullptr && unit.stays_in_place() && unit.instance != nullptr)
                call.bindings.picture_reach = static_cast<float>(reach_of(piece, bound.request, pass.viewpoint));
            pass.add_draw(call, unit);
        };
        if (unit.post) return add_piece(pass.keep(full_screen_triangle(pass.viewpoint)));
        if (unit.instance == nullptr) {
            const SkyTriangle& sky = pass.keep(SkyTriangle(pass.view, pass.viewpoint));
            call.bindings.view = &sky.view;
            return add_piece(sky.piece);
        }
        const auto add_pieces = [&] {
            for (const Piece& piece : unit.pieces) {
                if (!bound.stays_in_place() || assembly.frustum.touches(piece.bounds)) add_piece(piece);
            }
        };
        if (bound.pass->role == PassRole::Plain) return add_pieces();
        for (int light = 0; light < std::ssize(frame_.lights); ++light) {
            const auto kind = static_cast<unsigned>(frame_.lighting.lights[light].kind);
            call.bindings.light = light;
            if (light != pass.view.main_light && (bound.pass->light_kinds >> kind & 1U) != 0) add_pieces();
        }
    }

    /// It runs as soon as its effect's grab is taken or, if there is none, before the pass that reads it.
    void add_offscreen(PlannedPass& parent, const DrawUnit& unit, DrawCall call, RenderTarget& target,
                       std::size_t first_grab) {
        if (target.picture.region.empty()) return;
        Viewpoint viewpoint = parent.viewpoint;
        viewpoint.size = target.picture.size;
        PlannedPass& pass = plan_.add_pass(&target, viewpoint);
        pass.view.range = ColorRange::Raw;
        const Piece& triangle = pass.keep(full_screen_triangle(viewpoint));
        call.mesh = triangle.mesh;
        call.bindings.placement = &triangle.placement;
        call.bindings.view = &pass.view;
        pass.add_draw(call, unit);
        pass.inputs = parent.inputs;
        if (first_grab < parent.grabs.size()) {
            parent.grabs.back().then.push_back(&pass);
        } else {
            parent.inputs.push_back(&target);
        }
    }

    /// The parameters of a unit in one view, and what its passes asked for.
    struct UnitInputs {
        const std::byte* values;
        std::vector<const Picture*> pictures;

        [[nodiscard]] const Picture* picture_of(std::size_t pass) const {
            return pass < pictures.size() ? pictures[pass] : nullptr;
        }
    };

    UnitInputs find_inputs(Assembly& assembly, const DrawUnit& unit, std::size_t index) {
        const BoundMaterial& material = *unit.material;
        const auto read = [&](const auto& texture) {
            RenderTarget& target = frame_.targets.of(texture);
            if (assembly.inputs.insert(&target).second) assembly.pass.inputs.push_back(&target);
            if (target.writers.empty() && wanted_.insert(&target).second) waiting_.emplace_back(texture);
        };
        std::ranges::for_each(material.render_textures, read);
        std::ranges::for_each(material.probes, read);

        UnitInputs inputs{material.values.data()};
        if (material.frame_inputs.empty()) return inputs;
        std::vector<std::byte>& values = assembly.pass.keep(material.values);
        inputs = {values.data(), std::vector<const Picture*>(material.passes.size())};
        for (std::size_t which = 0; which < material.frame_inputs.size(); ++which) {
            const FrameInput& input = material.frame_inputs[which];
            const RenderTarget* target = input.source == FrameInput::Source::Grab ? assembly.grabs.of(index, which)
                                         : input.source == FrameInput::Source::Depth
                                             ? assembly.depth
                                             : plan_reflection(assembly, unit, input.request);
            if (target == nullptr || target->picture.region.empty()) continue;
            if (input.binding == FrameInput::Binding::Picture) inputs.pictures[input.pass] = &target->picture;
            if (input.binding != FrameInput::Binding::Parameter) continue;
            const bool light =
                input.source == FrameInput::Source::Grab && assembly.pass.view.color_space == ColorSpace::Linear;
            const Texture texture{.picture = &target->picture, .linear_light = light};
            std::memcpy(&values[input.offset], &texture, sizeof texture);
        }
        return inputs;
    }

    const RenderTarget* plan_reflection(Assembly& assembly, const DrawUnit& unit, const PictureRequest& request) {
        const ViewJob& parent = assembly.job;
        if (unit.instance == nullptr || std::ssize(parent.viewpoint.bounces) >= frame_.scene.image.mirror_depth)
            return nullptr;
        const std::optional<dvec4> plane = mirror_plane(unit, parent.viewpoint);
        Rect read = picture_use(unit, request, parent.viewpoint, assembly.pass.region).read;
        if (!plane || read.empty()) return nullptr;
        const Viewpoint mirrored = mirrored_viewpoint(parent.viewpoint, *plane, request.oblique_clip);
        const auto contact = mirror_contact(mirrored, *unit.instance, frame_.draws.instances());
        if (contact) read = within_reach(read, 2 + 1.5 * std::abs(request.reach), mirrored.size);

        RenderTarget& target =
            frame_.targets.add({.use = RenderTarget::Use::Reflection,
                                .name = unit.name(),
                                .color = RenderTarget::Color::Hdr,
                                .has_depth = request.with_depth || contact,
                                .picture = {.size = mirrored.size, .region = read, .contact = contact},
                                .asked_by = &unit});
        plan_view({&target, mirrored, request.samples, request.objects_only ? vec4(0) : parent.clear_color,
                   parent.omissions, unit.instance, request.objects_only});
        assembly.pass.inputs.push_back(&target);
        return &target;
    }

    void plan_texture(const TextureRef& texture) {
        const auto& source = std::get<RenderTexture>(texture->source);
        const Omissions omissions = omit_where(
            [&](const BoundMaterial& material) { return std::ranges::count(material.render_textures, texture) != 0; });
        const PlacedCamera camera = place_camera(source.camera, source.size, {.time = frame_.posed.time}, frame_.posed);
        plan_view({&frame_.targets.of(texture),
                   camera_viewpoint(camera, source.size, frame_.origin(), frame_.draws.bounds()), source.samples,
                   background_, &omissions});
    }

    void plan_texture(const CubemapRef& cubemap) {
        const auto& probe = std::get<Probe>(cubemap->source);
        const Omissions omissions = omit_where([](const BoundMaterial& material) { return !material.probes.empty(); });
        for (int face = 0; face < 6; ++face) {
            plan_view(
                {&frame_.targets.of(cubemap),
                 cube_face_viewpoint(probe.position - frame_.origin(), face, probe.size, 1, frame_.draws.bounds()), 1,
                 background_, &omissions});
        }
    }

    template <class Test>
    [[nodiscard]] Omissions omit_where(const Test& test) const {
        Omissions omissions{std::vector<bool>(frame_.posed.objects.size())};
        for (const DrawUnit& unit : frame_.draws.units()) {
            if (unit.post || !test(*unit.material)) continue;
            if (unit.instance == nullptr) {
                omissions.sky = true;
            } else {
                omissions.objects[unit.instance->object_index] = true;
            }
        }
        return omissions;
    }

    FramePlan& plan_;
    Frame& frame_;
    std::span<RenderTarget* const> shadow_maps_;
    const Rasterizer& rasterizer_;
    vec4 background_{0};  ///< Premultiplied.
    int view_count_ = 0;
    std::set<const RenderTarget*> wanted_;
    std::vector<LiveTexture> waiting_;
};

}  // namespace

PlannedPass& plan_views(FramePlan& plan, std::span<RenderTarget* const> shadow_maps, const Rasterizer& rasterizer) {
    return ViewPlanner(plan, shadow_maps, rasterizer).plan_all();
}

}  // namespace tessera
