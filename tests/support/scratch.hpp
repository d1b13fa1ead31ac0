#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

namespace tessera::test {

/// An empty folder that goes away with the test.
class Scratch {
public:
    Scratch() {
        std::string pattern = std::filesystem::temp_directory_path() / "tessera-test-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make a temporary folder");
        folder_ = pattern;
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return folder_ / name; }

    /// Writes a file in the folder and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const {
        write_file(folder_ / name, bytes);
        return folder_ / name;
    }

private:
    std::filesystem::path folder_;
};

/// The message of the `Error` that `action` throws, or "" if it throws none.
template <class Action>
std::string error_of(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

}  // namespace tessera::test
