#include "lab/worker_process.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include "base/os/this_process.hpp"

namespace tessera::lab {
namespace {

constexpr const char* anchor_variable = "TESSERA_LAB_WORKER";

}  // namespace

WorkerProcess::WorkerProcess(const std::string& anchor) : WorkerProcess(anchor, os::Descriptor::socket_pair()) {}

WorkerProcess::WorkerProcess(const std::string& anchor, std::pair<os::Descriptor, os::Descriptor> ends)
    : socket_(std::move(ends.first)),
      child_({.command = os::own_command_line(),
              .program = os::own_program,
              .variables = {fmt::format("{}={}", anchor_variable, anchor)},
              .input = &ends.second,
              .inherits_files = false}) {}  // It would keep the server's connections open.

std::optional<Message> WorkerProcess::ask(const Json& question, const std::function<bool()>& give_up) const {
    return send_message(socket_, {question}) ? receive_message(socket_, give_up) : std::nullopt;
}

const char* WorkerProcess::own_anchor() { return std::getenv(anchor_variable); }

}  // namespace tessera::lab
