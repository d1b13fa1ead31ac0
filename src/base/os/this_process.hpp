#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace tessera::os {

/// A link to the running program, which holds even if its file has been replaced.
inline constexpr const char* own_program = "/proc/self/exe";

[[nodiscard]] std::vector<std::string> own_command_line();

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// The next file to be opened would take the number of a closed standard stream, and get what is printed. This fills
/// such places. Writing to a closed standard output still fails.
void occupy_closed_streams();

/// Has the process killed when the thread that started it ends.
void end_with_parent();

/// In bytes, the lower of the limits on its addresses and on its data. With neither, it is the largest number.
[[nodiscard]] std::uint64_t memory_limit();

/// For programs: sets `malloc` up for speed or, under a `memory_limit`, to stay within it.
void tune_allocator();

}  // namespace tessera::os
