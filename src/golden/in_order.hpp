#pragma once

#include <functional>

#include <tessera/golden/verdict.hpp>

namespace tessera {

/// Calls `judge` on each of `verdicts` in parallel, and `on_verdict` on each in turn as soon as it can.
/// What `judge` throws becomes that verdict's error.
void judge_in_order(std::vector<Verdict>& verdicts, const std::function<void(std::size_t, Verdict&)>& judge,
                    const std::function<void(const Verdict&)>& on_verdict);

}  // namespace tessera
