#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/descriptor.hpp"

namespace tessera::os {

struct Launch {
    std::vector<std::string> command;    ///< A program with no folder is sought on the `PATH`.
    std::string program;                 ///< What to run, if that is not `command[0]`.
    std::vector<std::string> variables;  ///< Each is NAME=VALUE, and outranks this process's own.

    /// Its standard streams. One that is null is this process's own.
    const Descriptor* input = nullptr;
    const Descriptor* output = nullptr;
    const Descriptor* errors = nullptr;

    bool inherits_files = true;  ///< Such as a `FileLock`, or the sockets that a library has opened.
};

struct Ending {
    int status = 0;
    int signal = 0;  ///< The one that ended it, or 0.

    [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0; }
};

/// A running program. It is killed unless it has been waited for.
class Child {
public:
    /// Throws `Error` if it cannot be started.
    explicit Child(Launch launch);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { kill(); }

    Ending wait();

    /// If it has ended by itself, this tells how.
    Ending kill();

private:
    int id_ = 0;
};

/// The executable file of this name in one of the `PATH`'s absolute folders.
[[nodiscard]] std::optional<std::string> find_program(std::string_view name);

}  // namespace tessera::os
