#include "lab/channel.hpp"

#include <array>

namespace tessera::lab {
namespace {

template <class Container>
bool send_all(const os::Descriptor& socket, const Container& values) {
    return socket.send({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
}

template <class Container>
bool receive_all(const os::Descriptor& socket, Container& values, const std::function<bool()>& give_up) {
    for (std::span room(reinterpret_cast<char*>(values.data()), std::span(values).size_bytes()); !room.empty();) {
        const std::optional<std::size_t> count = socket.receive(room, std::chrono::milliseconds(50));
        if (count ? *count == 0 : give_up()) return false;
        room = room.subspan(count.value_or(0));
    }
    return true;
}

}  // namespace

bool send_message(const os::Descriptor& socket, const Message& message) {
    const std::vector<std::uint8_t> json = Json::to_cbor(message.json);
    const std::array sizes{json.size(), message.pixels.size()};
    return send_all(socket, sizes) && send_all(socket, json) && send_all(socket, message.pixels);
}

std::optional<Message> receive_message(const os::Descriptor& socket, const std::function<bool()>& give_up) {
    std::array<std::size_t, 2> sizes{};
    if (!receive_all(socket, sizes, give_up)) return {};
    std::vector<std::uint8_t> json(sizes[0]);
    std::string pixels(sizes[1], '\0');
    if (!receive_all(socket, json, give_up) || !receive_all(socket, pixels, give_up)) return {};
    return Message{Json::from_cbor(json), std::move(pixels)};
}

}  // namespace tessera::lab
