#include <fmt/core.h>

#include <tessera/formats/scene_reference.hpp>
#include <tessera/render/engine.hpp>

#include "cli/command.hpp"
#include "cli/shader_files.hpp"

namespace tessera::cli {
namespace {

class Schema : public Command {
public:
    void declare(Arguments& arguments) override {
        shaders_.declare(arguments);
        arguments.examples("  tessera schema > scene.schema.json");
    }

    Exit run() override {
        std::vector<std::filesystem::path> files;
        fmt::print("{}\n", scene_schema(shaders_.make_engine(files).effects()));
        return Exit::Success;
    }

private:
    ShaderFiles shaders_;
};

}  // namespace

std::unique_ptr<Command> schema_command() { return std::make_unique<Schema>(); }

}  // namespace tessera::cli
