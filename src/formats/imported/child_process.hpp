#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace tessera {

/// Runs the importer `command[0]` on `input` and returns its standard output. What it says on standard error is
/// dropped. Throws `Error` if it fails, crashes, outlasts `time_limit` or writes more than `output_limit` bytes.
[[nodiscard]] std::string run_importer(const std::vector<std::string>& command, std::string_view input,
                                       std::chrono::milliseconds time_limit, std::size_t output_limit);

}  // namespace tessera
