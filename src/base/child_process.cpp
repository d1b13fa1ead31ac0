#include "base/child_process.hpp"

#include <array>
#include <cstring>

#include <fmt/core.h>

#include <tessera/base/error.hpp>

namespace tessera {
namespace {

std::string read_to_end(std::string_view role, const os::Descriptor& source, std::chrono::milliseconds time_limit,
                        std::size_t size_limit) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + time_limit;
    std::string bytes;
    std::array<char, 65536> block;
    while (Clock::now() < deadline) {
        const std::optional<std::size_t> count = source.receive(block, std::chrono::milliseconds(50));
        if (count == 0U) return bytes;
        bytes.append(block.data(), count.value_or(0));
        if (bytes.size() > size_limit)
            throw Error(fmt::format("the file unpacks to more than the limit of {} MiB", size_limit >> 20U));
    }
    throw Error(
        fmt::format("{} was stopped after {} s; the file is probably damaged", role, time_limit.count() / 1000));
}

}  // namespace

std::string run_child(std::string_view role, const std::vector<std::string>& command, std::string_view input,
                      std::chrono::milliseconds time_limit, std::size_t output_limit) {
    const auto question = os::Descriptor::in_memory(input);
    const auto nowhere = os::Descriptor::null_device();
    auto [answer, its_end] = os::Descriptor::pipe();
    os::Child child({.command = command, .input = &question, .output = &its_end, .errors = &nowhere});
    its_end.close();

    std::string output = read_to_end(role, answer, time_limit, output_limit);
    const os::Ending ending = child.wait();
    if (ending.signal != 0)
        throw Error(fmt::format("{} crashed ({}); the file is probably damaged", role, strsignal(ending.signal)));
    if (ending.status != 0) throw Error(fmt::format("{} failed with status {}", command[0], ending.status));
    return output;
}

FedChild::FedChild(const std::vector<std::string>& command) : FedChild(command, os::Descriptor::socket_pair()) {}

FedChild::FedChild(const std::vector<std::string>& command, std::pair<os::Descriptor, os::Descriptor> ends)
    : program_(command[0]),
      input_(std::move(ends.first)),
      child_({.command = command, .input = &ends.second, .output = &output_, .errors = &errors_}) {}

void FedChild::feed(std::string_view bytes) {
    if (input_.send(bytes)) return;
    input_.end_sending();
    fail(child_.wait());
}

std::string FedChild::finish() {
    input_.end_sending();
    if (const os::Ending ending = child_.wait(); !ending.succeeded()) fail(ending);
    return output_.content();
}

void FedChild::fail(const os::Ending& ending) const {
    std::string cause = ending.signal != 0 ? strsignal(ending.signal) : errors_.content();
    if (cause.empty()) cause = fmt::format("it ended with status {}", ending.status);
    throw Error(fmt::format("{} failed: {}", program_, cause.substr(0, cause.find('\n'))));
}

}  // namespace tessera
