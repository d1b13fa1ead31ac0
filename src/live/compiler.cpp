#include "live/compiler.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include <tessera/base/error.hpp>

#include "base/os/child.hpp"
#include "toolchain.hpp"

namespace tessera {
namespace {

/// Both of the program's streams go to `output`.
os::Child start_compiler(std::vector<std::string> command, os::Descriptor output) {
    try {
        return os::Child({.command = std::move(command), .output = &output, .errors = &output});
    } catch (const Error& error) {
        throw Error(fmt::format("{}; install g++, or name a compiler in TESSERA_CXX", error.what()));
    }
}

std::string drain(const os::Descriptor& source) {
    std::string text;
    std::array<char, 4096> block{};
    while (true) {
        const std::optional<std::size_t> count = source.receive(block, std::chrono::minutes(1));
        if (count == 0U) return text;
        text.append(block.data(), count.value_or(0));
    }
}

}  // namespace

Compiler::Compiler() {
    const char* chosen = std::getenv("TESSERA_CXX");
    program_ = chosen != nullptr && *chosen != '\0' ? chosen : toolchain::compiler;
    version_ = run({"--version"}).output;
}

Compiler::Result Compiler::run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program_);
    auto [messages, its_end] = os::Descriptor::pipe();
    os::Child child = start_compiler(std::move(arguments), std::move(its_end));
    std::string output = drain(messages);
    return {child.wait().succeeded(), std::move(output)};
}

std::vector<std::filesystem::path> prerequisites(std::string_view make_rule) {
    std::vector<std::filesystem::path> files;
    std::string name;
    for (std::string_view rest = make_rule.substr(make_rule.find(':') + 1); !rest.empty(); rest.remove_prefix(1)) {
        const bool escaped = rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$");
        if (escaped || rest.starts_with("\\\n")) rest.remove_prefix(1);
        if (escaped || (rest[0] != ' ' && rest[0] != '\n')) {
            name += rest[0];
        } else if (!name.empty()) {
            files.emplace_back(std::exchange(name, {}));
        }
    }
    return files;
}

}  // namespace tessera
