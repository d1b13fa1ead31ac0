// tessera-import EXTENSION SECONDS BYTES
//
// Parses the model on standard input with assimp, within those limits, and writes an `imported::Scene`.

#include <cstdlib>
#include <iostream>
#include <sstream>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>

#include "base/os/process_limits.hpp"
#include "formats/imported/wire.hpp"
#include "importer/collada/mend.hpp"
#include "importer/convert.hpp"

namespace {

using namespace tessera;

/// These formats name no files but textures, which the library finds under its own rules.
class NoFiles : public Assimp::IOSystem {
public:
    bool Exists(const char* /*file*/) const override { return false; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*file*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*stream*/) override {}
};

imported::Scene parse(const char* extension) {
    std::ostringstream input;
    input << std::cin.rdbuf();
    std::string bytes = std::move(input).str();
    if (extension == std::string_view("dae")) bytes = collada::mend(std::move(bytes));

    Assimp::Importer importer;
    importer.SetIOHandler(new NoFiles);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    if (const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension))
        return imported::convert_scene(*scene, extension);

    std::string cause = importer.GetErrorString();
    if (cause.find("bad_alloc") != std::string::npos) throw std::bad_alloc();
    if (cause.starts_with("No suitable reader")) cause = "its content is of another kind";
    const std::string_view stand_in = "$$$___magic___$$$";
    for (std::size_t at = 0; (at = cause.find(stand_in)) != std::string::npos;) cause.replace(at, stand_in.size(), "*");
    throw Error(cause);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 4) {
        std::cerr << "tessera runs this program to read Collada and 3DS files.\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    os::limit_this_process(std::strtoull(arguments[2], nullptr, 10), std::strtoull(arguments[3], nullptr, 10));

    imported::Scene scene;
    try {
        scene = parse(arguments[1]);
    } catch (const std::bad_alloc&) {
        scene.error = "reading it needs more memory than the importer is allowed; the file is probably damaged";
    } catch (const std::exception& error) {
        scene.error = "cannot be read as ." + std::string(arguments[1]) + ": " + error.what();
    }
    std::string answer;
    imported::send(answer, scene);
    return std::cout.write(answer.data(), static_cast<std::streamsize>(answer.size())).flush() ? 0 : 1;
}
