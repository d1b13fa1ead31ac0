#pragma once

#include <span>
#include <string_view>

#include "cli/command.hpp"

namespace tessera::cli {

struct CommandEntry {
    std::string_view name;
    std::unique_ptr<Command> (*make)();
    std::string_view summary;
};

/// In the order of `tessera --help`.
[[nodiscard]] std::span<const CommandEntry> commands();
[[nodiscard]] std::vector<CommandHelp> help_of_commands();

}  // namespace tessera::cli
