#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/base/error.hpp>
#include <tessera/render/engine.hpp>

namespace tessera {

/// A file that the compiler refused. `what()` is one line that names it.
class CompileError : public Error {
public:
    CompileError(const std::string& summary, std::string its_output) : Error(summary), output(std::move(its_output)) {}

    std::string output;  ///< The compiler's lines, and a hint for a common mistake.
};

struct ShaderOptions {
    bool debug = false;  ///< Unoptimised, for a debugger. The pixels are the same.
};

struct LoadedShader {
    std::vector<std::string> effects;  ///< The names of those that it defines.
    bool compiled = false;             ///< False if the cache held it.
    std::string warnings;              ///< The compiler's lines, if it ran.
};

/// Compiles a C++ file of effects, or finds it in the cache, and adds them to the engine. This runs the file's code.
/// `files` gains the source and what it includes, even when this throws `CompileError` or another `Error`.
/// Any number of threads and processes may share the cache.
LoadedShader load_shader(Engine& engine, const std::filesystem::path& source, std::vector<std::filesystem::path>& files,
                         const ShaderOptions& options = {});

/// The file of a built-in effect, which `load_shader` accepts as it is.
[[nodiscard]] std::optional<std::string_view> builtin_effect_source(std::string_view name);

}  // namespace tessera
