#include "cli/process.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>
#include <thread>

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <tessera/base/file.hpp>

#include "cli/command.hpp"

namespace tessera::cli {
namespace {

/// The next file to be opened would take the number of a closed stream, and get what is printed. Standard output is
/// opened for reading, so that writing to it still fails.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
    }
}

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

rlim_t limit_of(decltype(RLIMIT_AS) resource) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(resource, &limit);
    return limit.rlim_cur;
}

/// Page faults would take a quarter of a short job. So freed memory is kept, and the heap starts out on huge pages.
void spare_page_faults() {
    constexpr int kept = 64 << 20;
    ::mallopt(M_MMAP_THRESHOLD, kept / 2);
    ::mallopt(M_TRIM_THRESHOLD, kept);
    ::mallopt(M_TOP_PAD, kept);
    if (std::thread::hardware_concurrency() <= 4) ::mallopt(M_ARENA_MAX, 1);  // So few threads can share that heap.

    char* const start = static_cast<char*>(::sbrk(0));
    void* volatile growth = std::malloc(kept / 4);
    ::madvise(start, static_cast<char*>(::sbrk(0)) - start, MADV_HUGEPAGE);
    std::free(growth);
}

}  // namespace

void prepare_process() {
    occupy_closed_streams();
    finish_writes_on_signals();
    // Each of malloc's arenas reserves 64 MiB of addresses, and there may be one for each thread.
    if (const rlim_t addresses = limit_of(RLIMIT_AS); addresses != RLIM_INFINITY) {
        ::mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(addresses >> 29U, 1, 1024)));
    } else if (limit_of(RLIMIT_DATA) == RLIM_INFINITY) {
        spare_page_faults();
    }

    static const std::terminate_handler usual = std::set_terminate([] {
        if (!ran_out_of_resources()) usual();
        std::fputs("the process has run out of memory or of threads; give fewer --threads, or raise its limits\n",
                   stderr);
        exit_after_writes(static_cast<int>(Exit::BadInput));
    });
}

int affordable_threads(int wanted) {
    const rlim_t for_stacks = std::min(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA)) / 8;
    const std::size_t stack = tbb::global_control::active_value(tbb::global_control::thread_stack_size);
    return static_cast<int>(std::clamp<rlim_t>(for_stacks / stack, 1, wanted));
}

}  // namespace tessera::cli
