#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

#include <sys/stat.h>

#include <tessera/live/file_watcher.hpp>

namespace tessera {
namespace {

using namespace std::chrono_literals;

std::int64_t nanoseconds(const timespec& time) { return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec; }

std::int64_t time_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return nanoseconds(time);
}

}  // namespace

// Files are stamped by a clock that lags by up to a tick. Once that has passed the start, no change can seem earlier.
FileWatcher::FileWatcher() : start_(time_on(CLOCK_REALTIME)) {
    for (int tries = 0; tries < 20 && time_on(CLOCK_REALTIME_COARSE) <= start_; ++tries)
        std::this_thread::sleep_for(1ms);
}

FileWatcher::Stamp FileWatcher::stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return {};
    return {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino), status.st_size,
            nanoseconds(status.st_ctim)};
}

void FileWatcher::add(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) {
        const std::int64_t time = stamps_.try_emplace(file, stamp_of(file)).first->second.back();
        // A time in the future is that of another machine's clock.
        changed_early_ = changed_early_ || (time > start_ && time <= time_on(CLOCK_REALTIME));
    }
}

FileWatcher::Stamps FileWatcher::current() const {
    Stamps stamps = stamps_;
    for (auto& [file, stamp] : stamps) stamp = stamp_of(file);
    return stamps;
}

bool FileWatcher::changed() const { return changed_early_ || current() != stamps_; }

// Polling also works on network and container mounts, and for files whose folders do not exist yet.
void FileWatcher::wait() const {
    while (!changed()) std::this_thread::sleep_for(40ms);
    for (Stamps before, after = current(); before != after; before = std::exchange(after, current()))
        std::this_thread::sleep_for(20ms);
}

}  // namespace tessera
