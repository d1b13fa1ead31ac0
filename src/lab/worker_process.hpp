#pragma once

#include "base/os/child.hpp"
#include "lab/channel.hpp"

namespace tessera::lab {

/// A process that loads and draws one scene. C++ shaders run there, so one that crashes or never ends takes nothing
/// else with it. It is killed when this goes.
class WorkerProcess {
public:
    /// Throws `Error` if no process can be started.
    explicit WorkerProcess(const std::string& anchor);

    /// As `receive_message`. After it has given nothing, only `stop` is of use.
    [[nodiscard]] std::optional<Message> ask(const Json& question, const std::function<bool()>& give_up) const;

    /// Returns the signal that ended it, or 0.
    int stop() { return child_.kill().signal; }

    /// In a worker, the anchor of its entry. Its standard input is its end of the channel. Null in the server.
    [[nodiscard]] static const char* own_anchor();

private:
    WorkerProcess(const std::string& anchor, std::pair<os::Descriptor, os::Descriptor> ends);

    os::Descriptor socket_;
    os::Child child_;
};

}  // namespace tessera::lab
