#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace tessera {

/// A file that the CMake function `tessera_embed_files` built into the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

[[nodiscard]] constexpr std::optional<std::string_view> find_embedded(std::span<const EmbeddedFile> files,
                                                                      std::string_view name) {
    for (const EmbeddedFile& file : files) {
        if (file.name == name) return file.bytes;
    }
    return std::nullopt;
}

}  // namespace tessera
