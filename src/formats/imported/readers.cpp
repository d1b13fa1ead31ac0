#include "formats/imported/readers.hpp"

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>

#include "base/child_process.hpp"
#include "base/os/modules.hpp"
#include "formats/imported/to_model.hpp"
#include "formats/imported/wire.hpp"

namespace tessera {
namespace {

Model run_assimp(const std::string& extension, std::string_view bytes, AssetFolder& folder,
                 const ModelOptions& options) {
    const std::uint64_t seconds = limits::import_seconds + (bytes.size() >> 20U);
    const std::uint64_t memory = limits::import_bytes + limits::import_bytes_per_byte * bytes.size();
    const std::string answer =
        run_child("the importer",
                  {os::library_folder() / "tessera-import", extension, std::to_string(seconds), std::to_string(memory)},
                  bytes, std::chrono::seconds(seconds), limits::decompressed_bytes);
    imported::Scene scene;
    std::string_view rest = answer;
    imported::receive(rest, scene);
    if (!scene.error.empty()) throw Error(scene.error.substr(0, 500));
    return imported::to_model(std::move(scene), folder, options);
}

}  // namespace

Model read_collada(std::string_view bytes, AssetFolder& folder, const ModelOptions& options) {
    return run_assimp("dae", bytes, folder, options);
}

Model read_3ds(std::string_view bytes, AssetFolder& folder, const ModelOptions& options) {
    return run_assimp("3ds", bytes, folder, options);
}

}  // namespace tessera
