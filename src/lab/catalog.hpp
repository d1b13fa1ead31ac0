#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tessera::lab {

/// A scene or model that the page may ask for.
struct Entry {
    std::filesystem::path file;
    std::string section;
    std::string name;
    std::string lesson;            ///< The title of the lesson that it belongs to, if any,
    std::filesystem::path page;    ///< and that lesson's text.
    std::filesystem::path shader;  ///< One of the course's own C++ files, if any. No other is loaded unasked.
};

/// The scenes and models of a file or a folder or, with neither, the course and the examples, in the order to list
/// them. Throws `Error` if there are none.
[[nodiscard]] std::vector<Entry> find_entries(const std::optional<std::filesystem::path>& input);

/// Relative if the file is under the current folder, and never like an option.
[[nodiscard]] std::string short_path(const std::filesystem::path& file);

/// The comment that a scene begins with, as one paragraph.
[[nodiscard]] std::string opening_comment(const std::filesystem::path& file);

}  // namespace tessera::lab
