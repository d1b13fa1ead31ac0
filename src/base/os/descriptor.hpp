#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace tessera::os {

/// An open file, pipe or socket, which is closed when this goes. A program that is started gets only those it is given.
/// Each way to open one throws `Error` if it cannot.
class Descriptor {
public:
    /// A file with no name, to be read from its start.
    [[nodiscard]] static Descriptor in_memory(std::string_view content = {});
    [[nodiscard]] static Descriptor null_device();
    [[nodiscard]] static Descriptor standard_input();

    /// The end to read from, and the end to write to.
    [[nodiscard]] static std::pair<Descriptor, Descriptor> pipe();

    /// Unlike a pipe, a socket works both ways, and can be written to without a signal when the reader is gone.
    [[nodiscard]] static std::pair<Descriptor, Descriptor> socket_pair();

    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    ~Descriptor() { close(); }

    void close();
    [[nodiscard]] int number() const { return number_; }

    /// For a socket. False if the other end has gone.
    [[nodiscard]] bool send(std::string_view bytes) const;
    void end_sending() const;

    /// Returns how many bytes it has put in `room`, 0 if the other end has gone, or nothing if none came in time.
    [[nodiscard]] std::optional<std::size_t> receive(std::span<char> room, std::chrono::milliseconds patience) const;

    /// All that a file holds.
    [[nodiscard]] std::string content() const;

private:
    explicit Descriptor(int number);

    int number_;
};

}  // namespace tessera::os
