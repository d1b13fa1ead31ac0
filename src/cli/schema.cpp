#include <fmt/core.h>

#include <tessera/formats/scene_reference.hpp>
#include <tessera/render/engine.hpp>

#include "cli/command.hpp"

namespace tessera::cli {
namespace {

class Schema : public Command {
public:
    void declare(Arguments& arguments) override { arguments.examples("  tessera schema > scene.schema.json"); }

    Exit run() override {
        fmt::print("{}\n", scene_schema(Engine().effects()));
        return Exit::Success;
    }
};

}  // namespace

std::unique_ptr<Command> schema_command() { return std::make_unique<Schema>(); }

}  // namespace tessera::cli
