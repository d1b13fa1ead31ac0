#include "base/os/child.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tessera/base/error.hpp>

namespace tessera::os {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

}  // namespace

Child::Child(Launch launch) {
    const std::string& program = launch.program.empty() ? launch.command[0] : launch.program;
    for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable)
        launch.variables.emplace_back(*variable);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    const auto connect = [&](const Descriptor* descriptor, int stream) {
        if (descriptor != nullptr) ::posix_spawn_file_actions_adddup2(&actions, descriptor->number(), stream);
    };
    connect(launch.input, STDIN_FILENO);
    connect(launch.output, STDOUT_FILENO);
    connect(launch.errors, STDERR_FILENO);
    if (!launch.inherits_files) ::posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const int error = ::posix_spawnp(&id_, program.c_str(), &actions, nullptr, null_terminated(launch.command).data(),
                                     null_terminated(launch.variables).data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw Error(fmt::format("cannot run {}: {}", launch.command[0], std::strerror(error)));
}

Ending Child::wait() {
    int status = 0;
    while (id_ != 0 && ::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{.status = WEXITSTATUS(status)};
}

Ending Child::kill() {
    if (id_ != 0) ::kill(id_, SIGKILL);
    return wait();
}

std::optional<std::string> find_program(std::string_view name) {
    const char* folders = std::getenv("PATH");
    std::istringstream list(folders != nullptr ? folders : "/usr/local/bin:/usr/bin:/bin");
    for (std::string folder; std::getline(list, folder, ':');) {
        const std::filesystem::path file = std::filesystem::path(folder) / name;
        std::error_code absent;
        if (file.is_absolute() && std::filesystem::is_regular_file(file, absent) && ::access(file.c_str(), X_OK) == 0)
            return file;
    }
    return std::nullopt;
}

}  // namespace tessera::os
