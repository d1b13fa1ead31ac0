#include "golden/in_order.hpp"

#include <chrono>

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace tessera {

void judge_in_order(std::vector<Verdict>& verdicts, const std::function<void(std::size_t, Verdict&)>& judge,
                    const std::function<void(const Verdict&)>& on_verdict) {
    // Each job is parallel in itself. A few at a time hide their serial parts, and more would only take memory.
    constexpr std::size_t jobs_in_flight = 8;

    std::size_t next = 0;
    const auto take = [&](tbb::flow_control& flow) {
        if (next == verdicts.size()) flow.stop();
        return next++;
    };
    const auto work = [&](std::size_t index) {
        Verdict& verdict = verdicts[index];
        const auto start = std::chrono::steady_clock::now();
        try {
            // A thread that waits within one job must not start on another.
            tbb::this_task_arena::isolate([&] { judge(index, verdict); });
        } catch (const std::exception& error) {
            verdict.outcome = Outcome::Error;
            verdict.error = error.what();
        }
        verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        return index;
    };
    const auto report = [&](std::size_t index) { on_verdict(verdicts[index]); };
    tbb::parallel_pipeline(jobs_in_flight,
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take) &
                               tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, report));
}

}  // namespace tessera
