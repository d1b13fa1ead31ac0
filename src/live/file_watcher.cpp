#include <chrono>
#include <thread>
#include <utility>

#include <tessera/live/file_watcher.hpp>

#include "base/os/files.hpp"

namespace tessera {

using std::chrono::milliseconds;

// Files are stamped by a clock that lags by up to a tick. Once that has passed the start, no change can seem earlier.
FileWatcher::FileWatcher() : start_(os::real_clock()) {
    for (int tries = 0; tries < 20 && os::file_clock() <= start_; ++tries) std::this_thread::sleep_for(milliseconds(1));
}

FileWatcher::Stamp FileWatcher::stamp_of(const std::filesystem::path& file) {
    const os::FileStatus status = os::status_of(file).value_or(os::FileStatus{});
    return {status.device, status.inode, status.size, status.changed};
}

void FileWatcher::add(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) {
        const std::int64_t time = stamps_.try_emplace(file, stamp_of(file)).first->second.back();
        // A time in the future is that of another machine's clock.
        changed_early_ = changed_early_ || (time > start_ && time <= os::real_clock());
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
    while (!changed()) std::this_thread::sleep_for(milliseconds(40));
    for (Stamps before, after = current(); before != after; before = std::exchange(after, current()))
        std::this_thread::sleep_for(milliseconds(20));
}

}  // namespace tessera
