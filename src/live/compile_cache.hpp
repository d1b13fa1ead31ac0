#pragma once

#include "live/compiler.hpp"

namespace tessera {

/// One run of the compiler, but for where its output goes.
struct Recipe {
    std::vector<std::string> arguments;
    std::string extension;
    std::size_t versions_kept = 1;  ///< Products of this recipe from earlier contents stay, up to so many in all.
};

struct Product {
    std::filesystem::path file;  ///< Named after the recipe and the contents of the inputs. Empty if compiling failed.
    std::vector<std::filesystem::path> inputs;
    bool compiled = false;
    std::string output;
};

/// `$XDG_CACHE_HOME/tessera`, or `~/.cache/tessera`. Throws `Error` if neither variable is set.
[[nodiscard]] std::filesystem::path cache_folder();

/// Runs the compiler unless the cache has the product of the same recipe, compiler and contents. Of processes that
/// want the same one, the first makes it and the others wait. A recipe that goes unused for a month is dropped.
[[nodiscard]] Product compile_cached(const Compiler& compiler, const Recipe& recipe);

}  // namespace tessera
