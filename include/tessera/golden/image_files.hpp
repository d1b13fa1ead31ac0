#pragma once

#include <functional>

#include <tessera/golden/verdict.hpp>

namespace tessera {

/// Compares two image files. Writes the diff picture unless `diff` is empty. Throws `Error` for bad input.
[[nodiscard]] Verdict compare_files(const std::filesystem::path& expected, const std::filesystem::path& actual,
                                    const std::filesystem::path& diff, const JudgeOptions& options);

/// Compares the images of equal names in two folder trees, in parallel, and calls `on_verdict` in the order of the
/// names. Unless `diffs` is empty, that folder gets the diff picture of each pair that differs.
[[nodiscard]] Results compare_folders(const std::filesystem::path& expected, const std::filesystem::path& actual,
                                      const std::filesystem::path& diffs, const JudgeOptions& options,
                                      const std::function<void(const Verdict&)>& on_verdict);

}  // namespace tessera
