#include "base/os/modules.hpp"
#include "cli/messages.hpp"
#include "cli/process.hpp"
#include "cli/scene_options.hpp"
#include "lab/settings.hpp"

namespace tessera::cli {
namespace {

class Lab : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("INPUT", Arguments::Count::AtMostOne,
                             "A scene, a model, a shader, a folder of them, or a copy of the course. By default, the "
                             "lessons and examples",
                             store(settings_.input));
        arguments.option("--port", "N", "The port on 127.0.0.1. 0 takes any that is free",
                         store_integer(settings_.port, 0, 65535));
        arguments.record_options(settings_.options);
        scene_.declare(arguments);
        arguments.examples(R"(  tessera lab
  tessera lab paint.glsl
  tessera lab scene.toml --shader rim.cpp
  tessera lab models/ --size 960x540 --port 9000)");
    }

    Exit run() override {
        settings_.loading = scene_.loading;
        settings_.shaders = scene_.shaders.sources;
        settings_.shader_options = scene_.shaders.options;
        settings_.tuning = scene_.tuning;
        settings_.time = scene_.time;
        settings_.threads = affordable_threads(scene_.threads);
        const os::Module module(os::module_file("lab"));
        module.function<decltype(lab::tessera_serve_lab)>("tessera_serve_lab")(
            settings_, [](const std::string& address) {
                print_result(address);
                print_error("open that address in a browser; Ctrl-C stops the lab");
            });
        return Exit::Success;
    }

private:
    SceneOptions scene_;
    lab::Settings settings_;
};

}  // namespace

std::unique_ptr<Command> lab_command() { return std::make_unique<Lab>(); }

}  // namespace tessera::cli
