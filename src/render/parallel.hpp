#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

namespace tessera {

/// For light work on each of `count` items. A few of them are not worth waking another thread for.
template <class Action>
void for_each_index(std::size_t count, const Action& action) {
    constexpr std::size_t grain = 256;
    const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) action(i);
    };
    if (count <= grain) return run({0, count});
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), run);
}

}  // namespace tessera
