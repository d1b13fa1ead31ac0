#include "cli/process.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

#include <tbb/global_control.h>

#include <tessera/base/file.hpp>

#include "base/os/this_process.hpp"
#include "cli/command.hpp"

namespace tessera::cli {
namespace {

/// TBB's threads start each other, so nothing can catch their failure to do so.
bool ran_out_of_resources() {
    try {
        if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::exception& error) {
        return std::string_view(error.what()).starts_with("pthread_create");
    } catch (...) {
        return false;
    }
    return false;
}

}  // namespace

void prepare_process() {
    os::occupy_closed_streams();
    finish_writes_on_signals();
    os::tune_allocator();

    static const std::terminate_handler usual = std::set_terminate([] {
        if (!ran_out_of_resources()) usual();
        std::fputs("the process has run out of memory or of threads; give fewer --threads, or raise its limits\n",
                   stderr);
        exit_after_writes(static_cast<int>(Exit::BadInput));
    });
}

int affordable_threads(int wanted) {
    const std::uint64_t for_stacks = os::memory_limit() / 8;
    const std::size_t stack = tbb::global_control::active_value(tbb::global_control::thread_stack_size);
    return static_cast<int>(std::clamp<std::uint64_t>(for_stacks / stack, 1, wanted));
}

}  // namespace tessera::cli
