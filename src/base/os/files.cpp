#include "base/os/files.hpp"

#include <cerrno>
#include <ctime>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tessera::os {
namespace {

std::int64_t nanoseconds(const timespec& time) { return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec; }

std::int64_t time_on(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return nanoseconds(time);
}

}  // namespace

std::optional<FileStatus> status_of(const std::filesystem::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return {};
    return FileStatus{static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
                      status.st_size, nanoseconds(status.st_ctim)};
}

std::int64_t real_clock() { return time_on(CLOCK_REALTIME); }

std::int64_t file_clock() { return time_on(CLOCK_REALTIME_COARSE); }

bool create_private_file(const std::filesystem::path& file) {
    const int made = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return made >= 0 && ::close(made) == 0;
}

FileLock::FileLock(const std::filesystem::path& file) : descriptor_(::open(file.c_str(), O_RDWR | O_CREAT, 0666)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
    while (::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

FileLock::~FileLock() {
    ::flock(descriptor_, LOCK_UN);
    ::close(descriptor_);
}

}  // namespace tessera::os
