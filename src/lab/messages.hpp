#pragma once

#include <nlohmann/json.hpp>

#include "lab/stage.hpp"

// Between JSON and the lab's types. The page sends nothing but numbers; page/server.js has the types of both ways.

namespace tessera::lab {

using Json = nlohmann::json;

// These throw `Error` or `Json::exception` for anything but what is asked for.

[[nodiscard]] double read_number(const Json& json, double min, double max);
[[nodiscard]] std::size_t read_index(const Json& json, std::size_t count);
[[nodiscard]] Changes read_changes(const Json& question, const Stage& stage);

/// All that the page needs in order to offer a stage's controls.
[[nodiscard]] Json describe_stage(const Stage& stage);

/// For a camera that stands still.
[[nodiscard]] Json describe_camera(const Camera& camera);

}  // namespace tessera::lab
