#include "lab/live_scene.hpp"

#include <atomic>

namespace tessera::lab {

Reading LiveScene::refresh() {
    static std::atomic<std::size_t> stages_made;
    const std::scoped_lock lock(refreshing_);
    Reading next = last();
    if (watcher_ && !watcher_->changed()) return next;
    if (watcher_) watcher_->wait();

    watcher_.emplace();
    LoadLog log;
    try {
        next = {std::make_shared<Stage>(entry_, settings_, log), ++stages_made};
        next.warnings = log.missing;
        next.warnings.insert(next.warnings.end(), log.notes.begin(), log.notes.end());
        if (const std::string& said = next.stage->shaders().warnings; !said.empty()) next.warnings.push_back(said);
    } catch (const CompileError& error) {
        next.error = error.what() + ("\n\n" + error.output);
    } catch (const std::exception& error) {
        next.error = error.what();
    }
    watcher_->add(log.files);

    const std::scoped_lock publishing(publishing_);
    return reading_ = next;
}

Reading LiveScene::last() const {
    const std::scoped_lock lock(publishing_);
    return reading_;
}

}  // namespace tessera::lab
