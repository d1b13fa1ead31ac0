#include "support/program.hpp"

#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tessera::test {

Process::Process(const std::vector<std::string>& words, const std::filesystem::path& folder,
                 const std::vector<std::string>& variables) {
    std::vector<std::string> line = {"env", "--default-signal"};
    line.insert(line.end(), variables.begin(), variables.end());
    line.insert(line.end(), words.begin(), words.end());
    std::vector<char*> pointers(line.size() + 1);
    for (std::size_t i = 0; i < line.size(); ++i) pointers[i] = line[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw Error("cannot start " + words[0]);
}

Process::~Process() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams_ / "out"),
            read_file(streams_ / "err")};
}

Outcome run_tessera(std::vector<std::string> arguments, const std::filesystem::path& folder,
                    const std::vector<std::string>& variables) {
    arguments.insert(arguments.begin(), tessera_program);
    return Process(arguments, folder, variables).wait();
}

}  // namespace tessera::test
