#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/child.hpp"

namespace tessera {

/// Runs the program `command[0]` on `input` and returns its standard output. What it says on standard error is
/// dropped. Throws `Error` if it fails, crashes, outlasts `time_limit` or writes more than `output_limit` bytes.
/// Messages call it `role`, such as "the importer".
[[nodiscard]] std::string run_child(std::string_view role, const std::vector<std::string>& command,
                                    std::string_view input, std::chrono::milliseconds time_limit,
                                    std::size_t output_limit);

/// A program that is given its input piece by piece. Its standard output is a file in memory, in which it may seek.
/// It is killed unless it has finished. If it fails, the `Error` has the first line of its standard error.
class FedChild {
public:
    explicit FedChild(const std::vector<std::string>& command);

    void feed(std::string_view bytes);

    /// Ends the input, and returns the output.
    [[nodiscard]] std::string finish();

private:
    FedChild(const std::vector<std::string>& command, std::pair<os::Descriptor, os::Descriptor> ends);

    [[noreturn]] void fail(const os::Ending& ending) const;

    std::string program_;
    os::Descriptor input_;
    os::Descriptor output_ = os::Descriptor::in_memory();
    os::Descriptor errors_ = os::Descriptor::in_memory();
    os::Child child_;
};

}  // namespace tessera
