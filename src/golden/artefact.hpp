#pragma once

#include <filesystem>
#include <string>

/// PNGs that are written under names the user did not choose. Each carries a mark in a text chunk, and only a file
/// with that mark is ever replaced or removed.
namespace tessera {

/// Throws `Error` if another file is in the way.
void write_artefact(const std::filesystem::path& path, std::string png);

void remove_artefact(const std::filesystem::path& path);

}  // namespace tessera
