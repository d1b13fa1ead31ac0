#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include <tessera/base/printable.hpp>

namespace tessera::cli {

// One line each, made printable, from any thread. Results go to standard output, and the rest to standard error.
void print_result(std::string_view line);
void print_labelled(std::string_view label, std::string_view line);  ///< A result. The label may hold colour codes.
void print_error(std::string_view line);
void print_warning(std::string_view line);

/// Reports anything that `action` throws, running out of memory included, and returns whether it threw nothing.
/// A message that names no place of its own gets `subject`.
bool attempt(const std::function<void()>& action, std::string_view subject = "");

/// A bar on standard error, for a job of several steps, if that is a terminal.
class Progress {
public:
    explicit Progress(std::size_t steps);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// From any thread.
    void advance(std::size_t steps = 1);

private:
    std::size_t steps_;
    std::size_t done_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace tessera::cli
