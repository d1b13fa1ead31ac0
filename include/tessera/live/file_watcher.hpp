#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

namespace tessera {

/// Notices that files have been written, replaced, made or removed. Make it before reading them, and add them once it
/// is known which they were: a change in between counts too.
class FileWatcher {
public:
    FileWatcher();

    void add(std::span<const std::filesystem::path> files);

    /// Whether any has changed since this was made. It looks at each, and does not wait.
    [[nodiscard]] bool changed() const;

    /// Returns once a file has changed and all have come to rest, as after an editor's save.
    void wait() const;

private:
    /// A file's device, inode, size and time of change in nanoseconds. All are 0 for one that is not there.
    using Stamp = std::array<std::int64_t, 4>;
    using Stamps = std::map<std::filesystem::path, Stamp>;

    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& file);
    [[nodiscard]] Stamps current() const;

    std::int64_t start_;
    bool changed_early_ = false;
    Stamps stamps_;
};

}  // namespace tessera
