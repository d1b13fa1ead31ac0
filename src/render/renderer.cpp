#include <bit>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/render/renderer.hpp>

#include "render/main_pass.hpp"
#include "render/visible_surfaces.hpp"

namespace tessera {
namespace {

Scene checked(Scene scene) {
    const ImageSettings& image = scene.image;
    if (std::min(image.size.x, image.size.y) < 1 || std::max(image.size.x, image.size.y) > limits::image_side) {
        throw Error(fmt::format("the image is {}x{}, and each side must be from 1 to {}", image.size.x, image.size.y,
                                limits::image_side));
    }
    if (image.samples > 8 || !std::has_single_bit(static_cast<unsigned>(image.samples))) {
        throw Error(fmt::format("the image has {} samples, and must have 1, 2, 4 or 8", image.samples));
    }
    for (const Object& object : scene.objects) {
        if (!object.model) throw Error(fmt::format("object \"{}\" has no model", object.name));
    }
    return scene;
}

Rect region_of(const Shot& shot, ivec2 size) {
    const Rect whole{ivec2(0), size};
    const Rect region = shot.region.value_or(whole);
    if (region.empty() || region.clipped(whole) != region) {
        throw Error(fmt::format("the region {},{},{},{} does not lie within the image of {}x{}", region.min.x,
                                region.min.y, region.size().x, region.size().y, size.x, size.y));
    }
    return region;
}

}  // namespace

struct Renderer::Implementation {
    Implementation(const Engine& engine, Scene given, const Tuning& tuning)
        : scene(checked(std::move(given))),
          resources(engine, scene),
          executor(engine, tuning),
          link_gbuffer(reinterpret_cast<LinkGBuffer*>(engine.wide_symbol("tessera_link_gbuffer"))) {}

    Scene scene;
    SceneResources resources;
    Executor executor;
    LinkGBuffer* link_gbuffer;
    std::optional<Framing> framing;

    /// Poses the scene and plans a shot of it, for `use` to execute.
    template <class Use>
    void with_plan(const Shot& shot, bool keep_targets, const Use& use, std::span<const DataOutput> data = {}) {
        const Rect region = region_of(shot, scene.image.size);
        resources.buffers.advance_to(shot.time, scene, resources, executor);
        Frame frame(scene, resources, shot, framing);
        use(*plan_frame(
            frame,
            {region, executor.tuning().band_bytes, keep_targets, data, link_gbuffer, !executor.tuning().reference},
            executor.rasterizer()));
    }
};

Renderer::Renderer(const Engine& engine, Scene scene, const Tuning& tuning)
    : implementation_(std::make_unique<Implementation>(engine, std::move(scene), tuning)) {}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const Scene& Renderer::scene() const { return implementation_->scene; }

void Renderer::change_scene(Scene scene) {
    Implementation& own = *implementation_;
    const ColorSpace before = own.scene.image.color_space;
    own.scene = checked(std::move(scene));
    own.framing.reset();
    own.executor.forget();
    own.resources.effects.prune();
    own.resources.assets.prune();
    own.resources.buffers = {};
    if (own.scene.image.color_space != before) own.resources.assets = Assets(own.scene, own.resources.effects);
}

Camera Renderer::still_camera(const Shot& shot) const {
    const bool mounted = scene().camera.mount.has_value();
    const Camera own = scene().camera_at(shot.time);
    const PosedScene posed = own.position && !mounted ? PosedScene{} : pose_scene(scene(), shot.time);
    const PlacedCamera placed = place_camera(own, scene().image.size, shot, posed, implementation_->framing);
    const dvec3 forward = -placed.axes[2];

    // A camera that names no point looks at one as far off as the middle of the scene.
    const double middle = posed.bounds.empty() ? 0 : glm::dot(posed.bounds.center() - placed.eye, forward);
    // The `up` of a model's camera leans with it, so one that is level would roll once it was moved.
    const bool level = mounted && std::abs(placed.axes[0].y) < 1e-6 && placed.axes[1].y > 1e-3;
    return {.position = placed.eye,
            .look_at = placed.eye + forward * (middle > 0 ? middle : placed.focus_distance),
            .up = level ? dvec3(0, 1, 0) : rotation_about({0, 1, 0}, shot.turn) * own.up.at(shot.time),
            .fov = placed.fov,
            .ortho_height = placed.ortho_height,
            .near = placed.near,
            .far = placed.far,
            .intrinsics = placed.intrinsics};
}

void Renderer::frame_all(std::span<const Shot> shots) {
    if (shots.empty()) return;
    std::optional<PosedScene> posed;
    const auto scene_at = [&](double time) -> const PosedScene& {
        if (!posed || posed->time != time) posed = pose_scene(scene(), time);
        return *posed;
    };
    Framing framing;
    if (!scene().camera.position && !scene().camera.mount)
        framing = fit_framing(scene().camera, scene().image.size, shots, scene_at);
    if (scene().ground != Ground::None && framing.stage.empty()) {
        for (const Shot& shot : shots) framing.stage.add(stage_of(scene_at(shot.time)));
    }
    implementation_->framing = framing;
}

Image Renderer::render(const Shot& shot) {
    Image image;
    render(shot, image);
    return image;
}

void Renderer::render(const Shot& shot, Image& image, Statistics* statistics) { render(shot, image, {}, statistics); }

void Renderer::render(const Shot& shot, Image& image, std::span<const DataOutput> data, Statistics* statistics) {
    const Rect region = region_of(shot, scene().image.size);
    if (image.size() != region.size()) image = Image(region.size());
    Executor& executor = implementation_->executor;
    executor.statistics = {};
    const Output output{.region = region, .bytes = image.pixels.data()};
    implementation_->with_plan(
        shot, false, [&](const FramePlan& plan) { executor.execute(plan, output); }, data);
    if (statistics != nullptr) *statistics += executor.statistics;
}

LinearImage Renderer::render_light(const Shot& shot) {
    LinearImage light(region_of(shot, scene().image.size).size());
    implementation_->with_plan(shot, false, [&](const FramePlan& plan) {
        implementation_->executor.execute(plan, {.region = plan.request.region, .floats = light.pixels.data()});
    });
    return light;
}

std::vector<VisibleSurface> Renderer::visible_surfaces(const Shot& shot) {
    std::vector<VisibleSurface> surfaces;
    implementation_->with_plan(
        shot, false, [&](const FramePlan& plan) { surfaces = find_visible_surfaces(plan, implementation_->executor); });
    return surfaces;
}

void Renderer::inspect(const Shot& shot, const std::function<void(const MainPass&)>& look) {
    Executor& executor = implementation_->executor;
    implementation_->with_plan(shot, true, [&](const FramePlan& plan) {
        look({plan, plan.frame, executor, executor.prepare(plan, {.region = plan.request.region}), plan.main().units});
    });
}

}  // namespace tessera
