#pragma once

#include <filesystem>

// Where the library's own files are, in a build tree or under any prefix that it was installed or moved to.

namespace tessera {

/// Holds tessera/shader.hpp.
[[nodiscard]] std::filesystem::path header_folder();

/// Holds scenes/, golden/ and docs/.
[[nodiscard]] std::filesystem::path data_folder();

}  // namespace tessera
