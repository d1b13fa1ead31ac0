#pragma once

#include <algorithm>
#include <cstdint>

#include <sys/resource.h>

/// AddressSanitizer reserves terabytes before the program starts.
extern "C" [[gnu::weak]] void __asan_init();

namespace tessera::os {

/// For a program that `run_child` starts. The limit on time holds even if the caller is gone by then.
inline void limit_this_process(std::uint64_t seconds, std::uint64_t bytes) {
    const auto lower = [](auto resource, rlim_t most) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limit.rlim_cur = std::min(limit.rlim_cur, most);
        setrlimit(resource, &limit);
    };
    lower(RLIMIT_CORE, 0);
    lower(RLIMIT_CPU, seconds + 1);
    if (__asan_init == nullptr) lower(RLIMIT_AS, bytes);
}

}  // namespace tessera::os
