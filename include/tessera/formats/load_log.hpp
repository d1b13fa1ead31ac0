#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tessera {

/// What happened while an input was read, besides errors. Each line begins with the file that it is about.
struct LoadLog {
    std::vector<std::filesystem::path> files;  ///< Every file that was read or looked for.
    std::vector<std::string> missing;          ///< A model's textures and material files that could not be used.
    std::vector<std::string> notes;            ///< Anything else that was left out, such as an optional extension.
};

}  // namespace tessera
