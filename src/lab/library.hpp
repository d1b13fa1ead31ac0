#pragma once

#include <list>

#include "lab/live_scene.hpp"

namespace tessera::lab {

/// The scenes that the page may ask for, by number. The last few that it used stay in memory. Any thread may use it.
class Library {
public:
    /// Throws `Error` if there is nothing to show, as when the input is one file and that is bad.
    explicit Library(const Settings& settings);

    /// Looks for files again. One that was there before keeps its number.
    [[nodiscard]] std::vector<std::pair<std::size_t, Entry>> list();

    /// Throws `Error` for a number that `list` never gave.
    [[nodiscard]] std::shared_ptr<LiveScene> open(std::size_t number);

private:
    const Settings& settings_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
    std::map<std::filesystem::path, std::size_t>
        numbers_;  ///< By the shader of an entry that has one, else by its file.
    std::list<std::pair<std::size_t, std::shared_ptr<LiveScene>>> recent_;
};

}  // namespace tessera::lab
