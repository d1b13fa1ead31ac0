#include "lab/sources.hpp"

#include <set>

#include <tessera/base/file.hpp>
#include <tessera/live/folders.hpp>

namespace tessera::lab {

namespace fs = std::filesystem;

Shaders::Shaders(std::span<const fs::path> files, const ShaderOptions& options, std::vector<fs::path>& read) {
    for (const Effect& effect : engine.effects()) {
        const std::string name(effect.name);
        of_effect[name] = {name + ".cpp", std::string(builtin_effect_source(name).value_or(""))};
    }

    std::set<fs::path> seen;
    const std::size_t first_included = read.size();
    for (const fs::path& file : files) {
        const LoadedShader loaded = load_shader(engine, file, read, options);
        warnings += loaded.warnings;
        seen.insert(canonical(file));
        for (const std::string& name : loaded.effects) of_effect[name] = {file.filename(), read_file(file)};
    }

    std::vector<fs::path> candidates(read.begin() + static_cast<std::ptrdiff_t>(first_included), read.end());
    std::erase_if(candidates, [](const fs::path& file) { return file.extension() == ".gch"; });
    const std::set<fs::path> library{fs::directory_iterator(header_folder() / "tessera/shader"), {}};
    candidates.insert(candidates.end(), library.begin(), library.end());
    for (const fs::path& file : candidates) {
        if (!is_regular_file(file) || !seen.insert(canonical(file)).second) continue;
        std::string text = read_file(file);
        if (text.find(".watch(\"") != std::string::npos) headers.push_back({file.filename(), std::move(text)});
    }
}

}  // namespace tessera::lab
