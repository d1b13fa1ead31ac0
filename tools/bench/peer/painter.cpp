#include "painter.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <tessera/image/color.hpp>

namespace tessera::peer {
namespace {

template <class Test>
bool any_finish(const Stage& stage, Test test) {
    return std::ranges::any_of(stage.items, [&](const Item& item) { return std::invoke(test, *item.finish); });
}

/// How many of the items, which are in order, come before `queue`.
std::size_t count_before(std::span<const Item* const> items, int queue) {
    return std::ranges::partition_point(items, [&](const Item* item) { return item->finish->state.queue < queue; }) -
           items.begin();
}

/// The pixels around an item that its shader may read, where it reaches `reach + reach_over_w / w` from each.
Rect pixels_read(const Item& item, const Viewpoint& view, double reach, double reach_over_w) {
    const auto [pixels, nearest_w] = view.footprint(item.mesh->bounds(), item.transform);
    const double margin = std::min(std::ceil(reach + reach_over_w / nearest_w), 1e6);
    return pixels.grown(static_cast<int>(margin)).clipped(view.whole());
}

bool shows(const Item& item, const Viewpoint& view, std::span<const dvec4> frustum) {
    if (item.finish->is_mirror() && view.mirror_plane) return false;
    if (glm::dot(item.finish->shadow_plane, dvec4(view.eye, 1)) < 0) return false;
    return std::ranges::all_of(frustum, [&](const dvec4& plane) { return item.bounds.highest_above(plane) >= 0; });
}

}  // namespace

Options useful_options(const Stage& stage) {
    Options options{Option::NearToFar, Option::DepthPrepass};
    const bool multisampled = stage.scene.image.samples > 1;
    const bool reads_frame = any_finish(stage, [](const Finish& f) { return f.state.blend || f.is_glass(); });
    if (multisampled || !reads_frame) options.insert(Option::ShaderEncodes);
    if (multisampled) options.insert(Option::WideSamples);
    return options;
}

Painter::Painter(const Stage& stage, Options options)
    : stage_(stage),
      options_(std::move(options)),
      camera_(stage.scene.camera, stage.scene.image.size),
      frame_(make_target(stage.scene.image.samples, options_.contains(Option::ShaderEncodes))) {
    for (const Item& item : stage.items) {
        if (item.finish->is_mirror())
            reflection_ = make_target(static_cast<int>(item.finish->numbers.at("samples").x), false);
    }
    if (any_finish(stage, &Finish::is_glass)) grab_.emplace(camera_.size, false);
    bind_texture(Unit::Sky, stage.sky, GL_TEXTURE_CUBE_MAP);
    throw_on_gl_error();
}

Target Painter::make_target(int samples, bool shader_encodes) const {
    return {Picture(camera_.size, shader_encodes),
            {samples, options_.contains(Option::WideSamples), any_finish(stage_, &Finish::is_shadow)}};
}

void Painter::draw_frame() {
    draw_view(camera_, frame_, camera_.whole());
    glFinish();
}

Painter::Job Painter::plan(const Viewpoint& view, const Target& target, const Rect& wanted) const {
    Job job{.view = view, .target = target, .region = wanted};
    // Glass reads beyond itself, and the larger region may hold more glass.
    for (Rect culled_for; culled_for != job.region; job.region = job.region.joined(job.grabbed)) {
        culled_for = job.region;
        const std::vector<dvec4> frustum = view.frustum(job.region);
        job.items.clear();
        for (const Item& item : stage_.items) {
            if (!shows(item, view, frustum)) continue;
            job.items.push_back(&item);
            if (item.finish->is_glass())
                job.grabbed = job.grabbed.joined(pixels_read(item, view, 1, item.finish->numbers.at("distortion").x));
        }
    }

    const std::span items(job.items);
    std::ranges::stable_sort(items.subspan(count_before(items, queues::transparent)), std::greater(),
                             [&](const Item* item) { return glm::distance(item->bounds.center(), view.eye); });
    if (options_.contains(Option::NearToFar)) {
        // By the farthest corner, so that a floor or a room, which seldom hides anything, goes last.
        std::ranges::stable_sort(items.first(count_before(items, queues::sky)), {}, [&](const Item* item) {
            return glm::length(glm::max(view.eye - item->bounds.min, item->bounds.max - view.eye));
        });
    }
    return job;
}

// The reflection is drawn first, so that the view's own framebuffer is bound only once.
void Painter::draw_view(const Viewpoint& view, const Target& target, const Rect& wanted) {
    Job job = plan(view, target, wanted);
    for (const Item* item : job.items) {
        if (!item->finish->is_mirror()) continue;
        const Rect read = pixels_read(*item, view, item->finish->numbers.at("blur").x, 0);
        if (!read.empty()) draw_view(view.mirrored_in(*stage_.mirror_plane), *reflection_, read);
    }
    paint(job);
    target.copy_to(target.output(), wanted);
}

void Painter::paint(Job& job) {
    std::vector<Instance> instances(job.items.size());
    std::ranges::transform(job.items, instances.begin(), &Item::instance);
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_);
    glBufferData(GL_ARRAY_BUFFER, instances.size() * sizeof(Instance), instances.data(), GL_STREAM_DRAW);
    glFrontFace(job.view.mirror_plane ? GL_CCW : GL_CW);  // Drawing upside down reverses the winding.

    vec4 background = stage_.scene.image.background;
    if (job.target.shader_encodes()) {
        const Rgba8 bytes = encode_color(background);
        background = vec4(bytes.r, bytes.g, bytes.b, bytes.a) / 255.0F;
    }
    job.target.bind();
    apply_state({});
    glDisable(GL_SCISSOR_TEST);
    glClearColor(background.r, background.g, background.b, background.a);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | (stage_.sky != 0 ? 0 : GL_COLOR_BUFFER_BIT));
    set_scissor(job.region, job.view.size);

    const std::size_t opaque = count_before(job.items, queues::sky);
    const bool prepass = options_.contains(Option::DepthPrepass);
    if (prepass) paint_range(job, 0, opaque, Phase::DepthOnly);
    paint_range(job, 0, opaque, prepass ? Phase::AfterDepth : Phase::Whole);
    if (stage_.sky != 0) {
        job.view.use(sky_program(job.target.shader_encodes()));
        cover_target(Compare::LessEqual);
    }
    paint_range(job, opaque, job.items.size(), Phase::Whole);
}

// Neighbours with the same mesh and material become one instanced call.
void Painter::paint_range(Job& job, std::size_t begin, std::size_t end, Phase phase) {
    for (std::size_t first = begin, next = begin; first < end; first = next) {
        const Item& item = *job.items[first];
        while (next < end && job.items[next]->mesh == item.mesh && job.items[next]->finish == item.finish) ++next;
        prepare_batch(job, item, phase);
        item.mesh->draw(instance_buffer_, first, next - first);
    }
}

void Painter::prepare_batch(Job& job, const Item& item, Phase phase) {
    const Finish& finish = *item.finish;
    if (finish.is_glass() && !job.grabbed.empty()) {
        job.target.copy_to(*grab_, std::exchange(job.grabbed, {}));
        job.target.bind();
        set_scissor(job.region, job.view.size);
    }
    if (phase != Phase::DepthOnly) {
        if (finish.texture != 0) bind_texture(Unit::Color, finish.texture);
        if (finish.normal_map != 0) bind_texture(Unit::Normal, finish.normal_map);
        if (finish.is_glass()) bind_texture(Unit::Picture, grab_->texture);
        if (finish.is_mirror()) bind_texture(Unit::Picture, reflection_->output().texture);
    }

    const Variant variant{.flat = item.mesh->flat(),
                          .mirrored = job.view.mirror_plane.has_value(),
                          .encode_srgb = job.target.shader_encodes(),
                          .depth_only = phase == Phase::DepthOnly};
    GLuint& program = programs_[{&finish, variant}];
    if (program == 0) program = surface_program(stage_.scene, finish, variant);
    job.view.use(program);

    RenderState state = finish.state;
    if (phase == Phase::DepthOnly) state.color_mask = 0;
    if (phase == Phase::AfterDepth) state.depth_write = false;
    apply_state(state, (variant.mirrored ? 1 : 0) + (finish.is_shadow() ? 1 : 0));
}

}  // namespace tessera::peer
