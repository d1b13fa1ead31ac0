#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace tessera::test {

struct Outcome {
    int status = 0;  ///< The exit status, or 128 and the signal that ended the program.
    std::string out;
    std::string err;
};

/// A running program. It is killed if it is still there when this goes away.
class Process {
public:
    /// `words[0]` is looked for on the path. `variables` are `NAME=VALUE`, added to the environment.
    Process(const std::vector<std::string>& words, const std::filesystem::path& folder,
            const std::vector<std::string>& variables = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] std::string errors() const { return read_file(streams_ / "err"); }  ///< So far.
    Outcome wait();

private:
    Scratch streams_;
    int id_ = 0;
};

inline constexpr const char* tessera_program = TESSERA_BINARY_DIR "/tessera";

/// Runs the real program in `folder`. A test folder that calls this depends on the target `tessera-cli`.
Outcome run_tessera(std::vector<std::string> arguments, const std::filesystem::path& folder,
                    const std::vector<std::string>& variables = {});

}  // namespace tessera::test
