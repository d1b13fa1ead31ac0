#pragma once

#include <algorithm>
#include <iterator>
#include <sstream>

#include <doctest/doctest.h>

#include <tessera/image/decode.hpp>

#include "support/program.hpp"

namespace tessera::test {

inline constexpr const char* moving_cube = R"(
[image]
size = [48, 32]

[[object]]
shape = "cube"
keyframes = [{ time = 0, rotation = [0, 0, 0] }, { time = 1, rotation = [0, 80, 0] }]
)";

/// A folder in which to run the program. It starts with the scene `cube.toml`.
struct Workspace : Scratch {
    Workspace() { write("cube.toml", moving_cube); }

    /// The arguments are separated by spaces. `words` is a command that runs the program, such as `prlimit`.
    Outcome run(const std::string& line, std::vector<std::string> words = {}) const {
        std::istringstream arguments(line);
        words.emplace_back(tessera_program);
        words.insert(words.end(), std::istream_iterator<std::string>(arguments), {});
        return Process(words, path()).wait();
    }

    void succeed(const std::string& line) const {
        const Outcome outcome = run(line);
        INFO(line, ": ", outcome.err);
        REQUIRE(outcome.status == 0);
    }

    /// Returns the message.
    std::string refuse(const std::string& line) const {
        const Outcome outcome = run(line);
        INFO(line);
        CHECK(outcome.status == 2);
        return outcome.err;
    }

    [[nodiscard]] Image picture(const std::string& name) const { return read_image(path() / name); }

    /// The files under a folder, sorted and separated by spaces.
    [[nodiscard]] std::string listing(const std::string& folder) const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path() / folder)) {
            if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path() / folder));
        }
        std::ranges::sort(names);
        std::string all;
        for (const std::string& name : names) all += (all.empty() ? "" : " ") + name;
        return all;
    }
};

}  // namespace tessera::test
