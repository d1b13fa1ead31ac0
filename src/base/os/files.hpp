#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace tessera::os {

/// Links are followed.
struct FileStatus {
    std::int64_t device = 0;
    std::int64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t changed = 0;  ///< On the `file_clock`. Unlike the time of modification, no program can set it.
};

[[nodiscard]] std::optional<FileStatus> status_of(const std::filesystem::path& file);

/// Nanoseconds since 1970, and the same on the clock that stamps files, which lags by up to a tick.
[[nodiscard]] std::int64_t real_clock();
[[nodiscard]] std::int64_t file_clock();

/// Makes an empty file that only the user can read. False if it cannot, as when one is there already.
[[nodiscard]] bool create_private_file(const std::filesystem::path& file);

/// Waits until no other process holds the lock of a file, which is made if need be. A `Child` inherits the lock, so it
/// also holds if this process is killed while that one still works.
class FileLock {
public:
    /// Throws `std::system_error`.
    explicit FileLock(const std::filesystem::path& file);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

}  // namespace tessera::os
