#include "base/os/descriptor.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

namespace tessera::os {
namespace {

/// For a system call that returns −1 on failure.
template <class Result>
Result checked(Result result) {
    if (result < 0) throw Error(fmt::format("cannot start a process: {}", std::strerror(errno)));
    return result;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(checked(number)) {}

Descriptor Descriptor::in_memory(std::string_view content) {
    Descriptor file(::memfd_create("tessera", MFD_CLOEXEC));
    for (std::size_t done = 0; done < content.size();)
        done += checked(::pwrite(file.number_, &content[done], content.size() - done, static_cast<off_t>(done)));
    return file;
}

Descriptor Descriptor::null_device() { return Descriptor(::open("/dev/null", O_WRONLY | O_CLOEXEC)); }

Descriptor Descriptor::standard_input() { return Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)); }

std::pair<Descriptor, Descriptor> Descriptor::pipe() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC));
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::pair<Descriptor, Descriptor> Descriptor::socket_pair() {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void Descriptor::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

bool Descriptor::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(number_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) bytes.remove_prefix(sent);
        if (sent < 0 && errno != EINTR) return false;
    }
    return true;
}

void Descriptor::end_sending() const { ::shutdown(number_, SHUT_WR); }

std::optional<std::size_t> Descriptor::receive(std::span<char> room, std::chrono::milliseconds patience) const {
    pollfd wanted{.fd = number_, .events = POLLIN};
    if (::poll(&wanted, 1, static_cast<int>(patience.count())) <= 0) return {};
    return std::max<ssize_t>(::read(number_, room.data(), room.size()), 0);
}

std::string Descriptor::content() const { return read_file(fmt::format("/proc/self/fd/{}", number_)); }

}  // namespace tessera::os
