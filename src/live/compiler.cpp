#include "live/compiler.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tessera/base/error.hpp>

#include "toolchain.hpp"

namespace tessera {
namespace {

/// Both of the program's streams go to `output`. Returns 0 or an error's number.
int spawn(pid_t& child, std::vector<std::string>& words, int output) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

std::string drain(int descriptor) {
    std::string text;
    std::array<char, 4096> block{};
    while (true) {
        const ssize_t count = ::read(descriptor, block.data(), block.size());
        if (count > 0) text.append(block.data(), count);
        if (count == 0 || (count < 0 && errno != EINTR)) return text;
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
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Error(fmt::format("cannot run the compiler: {}", std::strerror(errno)));
    pid_t child = 0;
    const int error = spawn(child, arguments, ends[1]);
    ::close(ends[1]);
    std::string output = drain(ends[0]);
    ::close(ends[0]);
    if (error != 0) {
        throw Error(fmt::format("cannot run the compiler {}: {}; install g++, or name a compiler in TESSERA_CXX",
                                program_, std::strerror(error)));
    }
    int status = -1;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return {status == 0, std::move(output)};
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
