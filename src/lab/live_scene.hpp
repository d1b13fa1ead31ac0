#pragma once

#include <memory>

#include <tessera/live/file_watcher.hpp>

#include "lab/stage.hpp"

namespace tessera::lab {

/// What a scene's files gave when they were last read.
struct Reading {
    std::shared_ptr<Stage> stage;  ///< The last good one. Null if there has been none.
    std::size_t version = 0;       ///< Tells the stage from all others in this process.
    std::string error;             ///< Why the files as they are now give no stage.
    std::vector<std::string> warnings;
};

/// A scene that follows its files. Any thread may use it.
class LiveScene {
public:
    LiveScene(Entry entry, const Settings& settings) : entry_(std::move(entry)), settings_(settings) {}

    /// Reads the files if they are new or have changed. Meanwhile, `last` still answers at once.
    Reading refresh();

    [[nodiscard]] Reading last() const;

private:
    Entry entry_;
    const Settings& settings_;
    std::mutex refreshing_;
    std::optional<FileWatcher> watcher_;
    mutable std::mutex publishing_;
    Reading reading_;
};

}  // namespace tessera::lab
