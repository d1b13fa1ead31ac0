#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tessera {

/// The C++ compiler that `TESSERA_CXX` names, or else the one that built this library. No shell comes between.
class Compiler {
public:
    /// Throws `Error` if it cannot be run.
    Compiler();

    struct Result {
        bool succeeded = false;
        std::string output;  ///< Both of its streams.
    };

    [[nodiscard]] Result run(std::vector<std::string> arguments) const;

    /// What `--version` prints.
    [[nodiscard]] const std::string& version() const { return version_; }
    [[nodiscard]] bool is_clang() const { return version_.find("clang") != std::string::npos; }

private:
    std::string program_;
    std::string version_;
};

/// The files that a rule written by `-MD` or `-MM` depends on.
[[nodiscard]] std::vector<std::filesystem::path> prerequisites(std::string_view make_rule);

}  // namespace tessera
