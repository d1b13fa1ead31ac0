#pragma once

#include <tessera/formats/scene_file.hpp>

// Scenes written out as TOML. Comments and layout are not kept.

namespace tessera {

/// A scene that gives the same picture wherever it is saved: the options are part of it, but for the models' root, and
/// its paths are absolute. `loaded` is what `load_scene` made of the other arguments.
[[nodiscard]] std::string standalone_scene(const std::filesystem::path& path, std::span<const Effect> effects,
                                           const LoadOptions& options, const Scene& loaded);

/// The scene in `text` after the changes.
[[nodiscard]] std::string changed_scene(std::string_view text, std::span<const Override> changes);

/// Any text as a TOML string, and as one part of a dotted key.
[[nodiscard]] std::string toml_string(std::string_view text);
[[nodiscard]] std::string toml_key(std::string_view name);

}  // namespace tessera
