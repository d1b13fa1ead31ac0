#include "base/os/this_process.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <tessera/base/os/pages.hpp>

namespace tessera::os {
namespace {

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
    prefer_huge_pages(start, static_cast<char*>(::sbrk(0)) - start);
    std::free(growth);
}

}  // namespace

std::vector<std::string> own_command_line() {
    std::vector<std::string> words;
    std::ifstream file("/proc/self/cmdline");
    for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
    return words;
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
    }
}

void end_with_parent() { ::prctl(PR_SET_PDEATHSIG, SIGKILL); }

std::uint64_t memory_limit() { return std::min(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA)); }

void tune_allocator() {
    // Each of malloc's arenas reserves 64 MiB of addresses, and there may be one for each thread.
    if (const rlim_t addresses = limit_of(RLIMIT_AS); addresses != RLIM_INFINITY) {
        ::mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(addresses >> 29U, 1, 1024)));
    } else if (limit_of(RLIMIT_DATA) == RLIM_INFINITY) {
        spare_page_faults();
    }
}

}  // namespace tessera::os
