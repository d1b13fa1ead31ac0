#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tessera/live/shader_file.hpp>

namespace tessera::lab {

struct SourceFile {
    std::string name;
    std::string text;
};

/// An engine, and the code of its effects as it was when they were loaded.
struct Shaders {
    /// Compiles the files. `read` gains them and what they include, even when this throws.
    Shaders(std::span<const std::filesystem::path> files, const ShaderOptions& options,
            std::vector<std::filesystem::path>& read);

    Engine engine;
    std::map<std::string, SourceFile, std::less<>> of_effect;
    std::vector<SourceFile> headers;  ///< Those that name values: the users' and then the library's.
    std::string warnings;             ///< The compiler's lines.
};

}  // namespace tessera::lab
