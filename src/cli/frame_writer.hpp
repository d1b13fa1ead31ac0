#pragma once

#include <atomic>
#include <filesystem>
#include <optional>

#include <tbb/task_group.h>

#include <tessera/image/image.hpp>
#include <tessera/math/rect.hpp>

#include "cli/messages.hpp"

namespace tessera::cli {

/// Encodes and writes each picture while the next is rendered, and prints its path.
class FrameWriter {
public:
    explicit FrameWriter(Progress& progress) : progress_(&progress) {}
    FrameWriter(const FrameWriter&) = delete;
    FrameWriter& operator=(const FrameWriter&) = delete;
    ~FrameWriter() { tasks_.wait(); }

    /// Takes the picture, and leaves in `image` the memory of an earlier one. `region` is of a picture of size `whole`.
    void write(Image& image, const std::filesystem::path& path, const std::optional<Rect>& region, ivec2 whole);

    /// Waits for the pictures so far.
    void finish();

    /// How many could not be written. Each of those has been reported.
    [[nodiscard]] std::size_t failures() const { return failures_; }

private:
    Progress* progress_;
    std::vector<Image> images_;
    std::size_t in_use_ = 0;
    std::atomic<std::size_t> failures_ = 0;
    tbb::task_group tasks_;
};

}  // namespace tessera::cli
