#pragma once

#include <functional>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "base/os/descriptor.hpp"

namespace tessera::lab {

using Json = nlohmann::json;

/// What passes between the server and a worker. Its strings may hold any bytes, as file names do.
struct Message {
    Json json = Json::object();
    std::string pixels;  ///< The RGBA bytes of each picture in `json["sizes"]`.
};

/// False if the other end has gone.
bool send_message(const os::Descriptor& socket, const Message& message);

/// Gives nothing if the other end has gone, or once `give_up`, which is asked while nothing arrives, says so.
[[nodiscard]] std::optional<Message> receive_message(const os::Descriptor& socket,
                                                     const std::function<bool()>& give_up);

}  // namespace tessera::lab
