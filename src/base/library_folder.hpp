#pragma once

#include <filesystem>

namespace tessera {

/// Where this library is. Its modules and the importer lie beside it.
[[nodiscard]] const std::filesystem::path& library_folder();

}  // namespace tessera
