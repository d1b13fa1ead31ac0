#include "render/ground.hpp"

#include <algorithm>
#include <map>

#include <tbb/parallel_for.h>

#include "render/frame_plan.hpp"
#include "render/soft_shadow.hpp"

namespace tessera {
namespace {

constexpr int shadow_texels = 24 * soft_shadow_side_multiple;

/// Beside that of something opaque. Clear glass would cast next to none, and so seem to float.
constexpr float glass_darkness = 0.4F;

/// It stands for the target that `plan_shadow` writes.
const TextureRef& shadow_texture() {
    static const TextureRef texture = std::make_shared<const SceneTexture>(SceneTexture{
        "ground", RenderTexture{.size = ivec2(shadow_texels)}, {Wrap::Clamp, Wrap::Clamp, Filter::Linear}});
    return texture;
}

/// That of the first light that shines down. A studio's shadow is kept short, to stay within the picture.
dvec2 lean_of(const Lighting& lighting, double time, const dvec3& target, bool studio) {
    for (const Light& light : lighting.lights) {
        const dvec3 travel =
            light.kind == LightKind::Distant ? light.direction.at(time) : target - light.position.at(time);
        if (!(travel.y < 0)) continue;
        const dvec2 level(travel.x, travel.z);
        return level / std::max(-travel.y, glm::length(level) / (studio ? 0.45 : 2));
    }
    return dvec2(0);
}

/// In heights of the scene. The floor is at depth ½, and the ceiling at 0.
Grid<float> heights_in(const RenderTarget& target) {
    Grid<float> map(target.picture.size);
    tbb::parallel_for(0, map.height, [&](int y) {
        const float* depths = target.picture.depth + y * map.width;
        std::transform(depths, depths + map.width, &map.at(0, y),
                       [](float depth) { return depth > 0 ? 2 - 4 * depth : std::numeric_limits<float>::infinity(); });
    });
    return map;
}

}  // namespace

Box stage_of(const PosedScene& scene) {
    Box stage = scene.bounds;
    if (!stage.empty()) stage.min.y = scene.farthest_along({0, -1, 0}).y;
    return stage;
}

Floor::Floor(const Scene& scene, PosedScene& posed, const PlacedCamera& camera, const Lighting& lighting,
             const Box& stage) {
    if (scene.ground == Ground::None) return;
    const Box box = stage.empty() ? stage_of(posed) : stage;
    const dvec3 size = box.size();
    if (box.empty() || !(glm::length(size) > 0)) return;

    height_ = std::max(size.y, std::max(size.x, size.z) / 4);
    lean_ = lean_of(lighting, posed.time, box.center(), scene.lights.empty());
    const dvec2 thrown = lean_ * size.y;
    const double gap = height_ / 4096;  // Keeps the floor from fighting a face that lies on it.
    center_ = {box.center().x + thrown.x / 2, box.min.y - gap, box.center().z + thrown.y / 2};
    side_ = std::max(size.x + std::abs(thrown.x), size.z + std::abs(thrown.y)) + 2 * soft_shadow_reach * height_;

    // A reflection lies between the eye and what is reflected, so a floor that reaches well past both is endless.
    const double reach = glm::distance(camera.eye, center_) + side_ + camera.ortho_height.value_or(0);
    object_ = {.name = "ground",
               .model = std::make_shared<const Model>(
                   make_model(scene, scene.ground == Ground::Mirror ? 4 * reach : side_ / 2)),
               .position = center_,
               .cast_shadows = false};
    posed.objects.push_back(pose_object(object_, posed.time));
    posed.objects.back().framed = false;
}

Model Floor::make_model(const Scene& scene, double half_width) const {
    MeshData square{.indices = {0, 1, 2, 0, 2, 3}};
    for (const dvec2& corner : {dvec2(-1, -1), dvec2(-1, 1), dvec2(1, 1), dvec2(1, -1)}) {
        square.positions.emplace_back(corner.x * half_width, 0, corner.y * half_width);
        square.uvs.emplace_back(corner * half_width / side_ + 0.5);
    }
    // A framing camera leaves a twentieth of the picture free, too little for the shadow and the reflection to end in.
    Material material{
        .name = "ground",
        .effect = "ground",
        .parameters = {{"shadow", shadow_texture()},
                       {"reflectance", dvec4(scene.ground == Ground::Mirror ? 0.4 : 0)},
                       {"fade_height", dvec4(0.8 * height_)},
                       {"margin", dvec4(scene.camera.position || scene.camera.mount ? 0 : 0.11)},
                       {"samples", dvec4(scene.image.samples)}},
        .state = {.queue = queues::sky + 50,
                  .blend = blends::premultiplied,
                  .depth_write = false,
                  .depth_offset = {1, 1}},
    };
    return {.parts = {{std::make_shared<const Mesh>(std::move(square)),
                       std::make_shared<const Material>(std::move(material))}}};
}

RenderTarget& Floor::plan_heights(const dvec2& lean, bool of_glass, FramePlan& plan) const {
    Frame& frame = plan.frame;
    // From under the floor, with x to the right and z down the picture, sheared so as to look at the light.
    const double ceiling = 2 * height_;
    const dmat3 axes(1, 0, 0, lean.x, -lean.y, -1, 0, -1, 0);
    const Viewpoint viewpoint{.size = ivec2(shadow_texels),
                              .eye_from_world = dmat4(axes) * translation(frame.origin() - center_),
                              .clip_from_eye = orthographic(dvec2(side_ / 2), -ceiling, ceiling)};
    RenderTarget& target = frame.targets.add({.use = RenderTarget::Use::Ground,
                                              .name = "heights",
                                              .has_depth = true,
                                              .picture = {viewpoint.size, {ivec2(0), viewpoint.size}}});
    PlannedPass& pass = plan.add_pass(&target, viewpoint);
    auto& states = pass.keep(std::map<const BoundMaterial*, RenderState>{});
    for (const DrawUnit& unit : frame.draws.units()) {
        if (unit.instance == nullptr || unit.extra_pass || !unit.instance->owner->object->cast_shadows) continue;
        // What is blended casts a shadow here, or it would seem to float.
        const BoundMaterial& material = *unit.material;
        const BoundPass* bound =
            material.caster_pass() != nullptr ? material.caster_pass() : material.find_pass(PassRole::Plain);
        if (bound == nullptr || material.tints_shadows() != of_glass) continue;
        const float cutoff = bound->state.blend ? 0.1F : bound->state.alpha_cutoff;
        RenderState& state = states[&material];
        state = {.cull = Cull::None, .color_mask = 0, .alpha_cutoff = material.render_textures.empty() ? cutoff : 0};
        for (const Piece& piece : unit.pieces) {
            DrawCall call = unit.call(*bound, piece, pass.view);
            call.bindings.state = &state;
            pass.add_draw(call, unit);
        }
    }
    return target;
}

void Floor::plan_shadow(FramePlan& plan) const {
    if (!object_.model) return;
    std::vector<RenderTarget*> maps{&plan_heights(dvec2(0), false, plan), &plan_heights(lean_, false, plan)};
    const auto is_glass = [](const DrawUnit& unit) { return unit.material->tints_shadows(); };
    if (std::ranges::any_of(plan.frame.draws.units(), is_glass))
        maps.insert(maps.end(), {&plan_heights(dvec2(0), true, plan), &plan_heights(lean_, true, plan)});
    RenderTarget& shadow = plan.frame.targets.of(shadow_texture());
    shadow.use = RenderTarget::Use::Ground;
    shadow.layout.format = TexelFormat::Unit;

    PlannedPass& pass = plan.add_pass(&shadow, maps[0]->writers.front()->viewpoint);
    pass.inputs = maps;
    pass.compute = [maps, &shadow, scale = shadow_texels * height_ / side_] {
        const Grid<float> opaque = soft_shadow(heights_in(*maps[0]), heights_in(*maps[1]), scale);
        const Grid<float> glass =
            maps.size() > 2 ? soft_shadow(heights_in(*maps[2]), heights_in(*maps[3]), scale) : Grid<float>();
        tbb::parallel_for(0, opaque.height, [&](int y) {
            for (int x = 0; x < opaque.width; ++x) {
                float darkness = opaque.at(x, y);
                if (glass.width != 0) darkness += (1 - darkness) * glass_darkness * glass.at(x, y);
                shadow.texels.row(y)[x] = encode_texel(vec4(darkness), TexelFormat::Unit);
            }
        });
    };
}

}  // namespace tessera
