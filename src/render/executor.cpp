#include "render/executor.hpp"

#include <chrono>
#include <unordered_map>

namespace tessera {
namespace {

Pass raster_pass(const PlannedPass& planned, const Output& output) {
    return {.size = planned.viewpoint.size,
            .samples = planned.samples,
            .region = planned.region,
            .clear_color = planned.clear_color,
            .draws = planned.draws,
            .output = output,
            .data = planned.data};
}

/// For work between draws that is itself made of parallel loops.
template <class Work>
void count_as_parallel(Statistics& statistics, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    statistics.parallel_ms +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Executor::Executor(const Engine& engine, const Tuning& tuning)
    : rasterizer_(engine.rasterizer()),
      kernels_(lighting_kernels(engine)),
      tuning_(tuning),
      pipeline_(rasterizer_.make_pipeline(tuning)),
      still_(tuning) {}

void Executor::execute(const FramePlan& plan, const Output& output) {
    draw(prepare(plan, output));
    still_.keep(plan.main().inputs, memory_);
    for (RenderTarget* input : plan.main().inputs) memory_.release(*input);
    release_own_targets(plan.main());
    still_.end_frame();
}

Pass Executor::prepare(const FramePlan& plan, const Output& output) {
    memory_.begin_frame();
    const std::vector<const PlannedPass*> passes = still_.passes_to_draw(plan, memory_);
    std::unordered_map<const RenderTarget*, const PlannedPass*> last_readers;
    for (const PlannedPass* pass : passes) {
        for (const RenderTarget* input : pass->inputs) last_readers[input] = pass;
    }
    for (const PlannedPass* pass : std::span(passes).first(passes.size() - 1)) {
        run(*pass);
        if (plan.request.keep_targets) continue;
        release_own_targets(*pass);
        for (RenderTarget* input : pass->inputs) {
            if (last_readers[input] != pass) continue;
            still_.keep({&input, 1}, memory_);
            memory_.release(*input);
        }
    }
    Pass main = open(plan.main(), output);
    main.display = plan.display;
    return main;
}

Pass Executor::open(const PlannedPass& planned, const Output& output) {
    std::vector<RenderTarget*> transient;
    for (const PlannedGrab& grab : planned.grabs) {
        if (grab.target->transient) transient.push_back(grab.target);
    }
    memory_.lend_in_turns(transient);

    grabs_.clear();
    for (const PlannedGrab& grab : planned.grabs) {
        memory_.lend(*grab.target);
        const auto then = [this, &grab] {
            count_as_parallel(statistics, [&] { kernels_.build_pyramid(grab.target->picture); });
            for (const PlannedPass* offscreen : grab.then) run_offscreen(*offscreen);
        };
        grabs_.push_back({grab.before_draw, TargetMemory::output_of(*grab.target), grab.readers, then});
    }
    Pass pass = raster_pass(planned, output);
    pass.grabs = grabs_;
    return pass;
}

void Executor::run(const PlannedPass& planned) {
    RenderTarget& target = *planned.target;
    memory_.lend(target);
    if (planned.compute) {
        count_as_parallel(statistics, planned.compute);
    } else {
        draw(open(planned, TargetMemory::output_of(target, planned.face)));
    }
    count_as_parallel(statistics, [&] {
        kernels_.build_pyramid(target.picture);
        if (target.color != RenderTarget::Color::Texture || planned.face + 1 < target.faces) return;
        target.texels.finish();
        if (target.prefiltered.levels() != 0) target.prefiltered = prefilter_cube(kernels_, target.texels);
    });
}

void Executor::run_offscreen(const PlannedPass& planned) {
    if (!offscreen_pipeline_) offscreen_pipeline_ = rasterizer_.make_pipeline(tuning_);
    memory_.lend(*planned.target);
    offscreen_pipeline_->draw(raster_pass(planned, TargetMemory::output_of(*planned.target)), statistics);
}

void Executor::release_own_targets(const PlannedPass& planned) {
    for (const PlannedGrab& grab : planned.grabs) {
        memory_.release(*grab.target);
        for (const PlannedPass* offscreen : grab.then) memory_.release(*offscreen->target);
    }
}

}  // namespace tessera
