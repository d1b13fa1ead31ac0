#include "lab/worker.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <tessera/base/file.hpp>
#include <tessera/base/input_files.hpp>
#include <tessera/base/printable.hpp>
#include <tessera/image/decode.hpp>

#include "base/os/this_process.hpp"
#include "course/marking.hpp"
#include "formats/scene/test_table.hpp"
#include "golden/paths.hpp"
#include "golden/text_report.hpp"
#include "lab/edits.hpp"
#include "lab/messages.hpp"
#include "lab/pictures.hpp"

namespace tessera::lab {
namespace {

class Worker {
public:
    Worker(const Settings& settings, Entry entry) : settings_(settings), entry_(std::move(entry)) {}

    Message answer(const std::string& topic, const Json& question) {
        if (topic == "load") return load(question);
        if (topic == "describe") return describe();
        if (topic == "confine") return confine(question);
        if (!stage_) throw Error("the scene has not been loaded");
        if (topic == "mark") return mark();

        const UnsavedFiles unsaved(stage_edits_);
        const Changes changes = read_changes(question, *stage_);
        if (topic == "check") return {};
        if (topic == "copy") return copies(changes);
        return draw(topic, *stage_, changes, question);
    }

private:
    /// It runs no shader, so that the server can put a limit on `describe`, which does.
    Message load(const Json& question) {
        Message reply;
        LoadLog log;
        next_.reset();
        next_edits_ = read_edits(question.at("edits"));
        try {
            if (question.at("filesChanged") || !shaders_) {
                shaders_.reset();
                shader_files_.clear();
                shaders_ = std::make_shared<const CppShaders>(cpp_files(entry_, settings_), settings_.shader_options,
                                                              shader_files_);
            }
            const UnsavedFiles unsaved(next_edits_);
            next_ = std::make_unique<Stage>(entry_, settings_, shaders_, log);
            warnings_ = log.missing;
            warnings_.insert(warnings_.end(), log.notes.begin(), log.notes.end());
            if (!shaders_->warnings.empty()) warnings_.push_back(shaders_->warnings);
        } catch (const std::exception& error) {
            reply.json["error"] = error.what();
        }
        if (const std::string refusal = refusal_of(log.files, next_edits_); !refusal.empty()) {
            reply.json["error"] = refusal;
            log.files = {entry_.file};
        }
        for (const std::filesystem::path& file : log.files) reply.json["files"].push_back(file.native());
        for (const std::filesystem::path& file : shader_files_) reply.json["cpp"].push_back(file.native());
        return reply;
    }

    Message describe() {
        Message reply{describe_stage(*next_, {.time = settings_.time})};
        const UnsavedFiles unsaved(next_edits_);
        reply.json["comment"] = opening_comment(entry_.file);
        reply.json["warnings"] = warnings_;
        stage_ = std::move(next_);
        stage_edits_ = next_edits_;
        return reply;
    }

    /// A scene that the page has edited may read only what the lab was started on, and what the saved scene reads.
    [[nodiscard]] std::string refusal_of(std::span<const std::filesystem::path> files,
                                         const UnsavedFiles::Texts& edits) const {
        if (!edits.contains(weakly_canonical(entry_.file)) || !shaders_) return "";
        const bool has_folder = settings_.input && is_directory(*settings_.input);
        const std::filesystem::path folder =
            weakly_canonical(has_folder ? *settings_.input : absolute(entry_.file).parent_path());
        std::optional<InputFiles> saved;
        for (const std::filesystem::path& file : files) {
            std::error_code unreachable;
            if (path_within(weakly_canonical(absolute(file), unreachable), folder) && !unreachable) continue;
            if (!saved) saved.emplace(files_of_scene(entry_.file, shaders_->engine.effects(), settings_.loading));
            if (saved->contains(file)) continue;
            return fmt::format("The page may not name a file outside {}. Write that into {} with another editor.",
                               folder.string(), short_path(entry_.file));
        }
        return "";
    }

    /// Refuses a text that is about to be saved as the scene, by the same rule.
    [[nodiscard]] Message confine(const Json& question) const {
        if (!shaders_) throw Error("The scene cannot be saved until its C++ shaders load.");
        const UnsavedFiles::Texts edits{{weakly_canonical(entry_.file), question.at("text")}};
        const std::vector<std::filesystem::path> files = [&] {
            const UnsavedFiles unsaved(edits);
            return files_of_scene(entry_.file, shaders_->engine.effects(), settings_.loading);
        }();
        if (const std::string refusal = refusal_of(files, edits); !refusal.empty()) throw Error(refusal);
        return {};
    }

    [[nodiscard]] Message copies(const Changes& changes) const {
        Message reply{{{"command", stage_->command(changes)}, {"toml", ""}, {"noToml", ""}}};
        try {
            reply.json["toml"] = stage_->toml(changes);
        } catch (const Error& error) {
            const std::string path = absolute(entry_.file);
            reply.json["noToml"] =
                printable(path) != path ? "TOML cannot name a file whose path is not UTF-8." : error.what();
        }
        return reply;
    }

    [[nodiscard]] Message mark() const {
        if (!entry_.exercise) throw Error("this scene is no exercise");
        const course::Marked marked = course::mark(stage_->shaders().engine, *entry_.exercise, stage_edits_);
        Message reply{{{"passed", marked.verdict.ok()},
                       {"message", headline(marked.verdict)},
                       {"hints", read_test_table(entry_.exercise->scene).hints}}};
        attach(reply, decode_image(read_file(course::golden_of(entry_.file)), entry_.name));
        attach(reply, marked.difference);
        return reply;
    }

    const Settings& settings_;
    Entry entry_;
    std::shared_ptr<const CppShaders> shaders_;
    std::vector<std::filesystem::path> shader_files_;
    std::vector<std::string> warnings_;
    std::unique_ptr<Stage> stage_, next_;  ///< `next_` takes over once it has been described.
    UnsavedFiles::Texts stage_edits_, next_edits_;
};

}  // namespace

void serve_as_worker(const Settings& settings, std::string_view anchor) {
    os::end_with_parent();
    const auto channel = os::Descriptor::standard_input();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, settings.threads);
    tbb::task_arena threads(settings.threads);
    std::optional<Worker> worker;
    while (const std::optional<Message> asked = receive_message(channel, [] { return false; })) {
        Message reply;
        try {
            if (!worker) worker.emplace(settings, entry_at(find_entries(settings.input), anchor));
            threads.execute([&] { reply = worker->answer(asked->json.at("topic"), asked->json.at("question")); });
        } catch (const std::exception& error) {
            reply.json["error"] = error.what();
        }
        send_message(channel, reply);
    }
}

}  // namespace tessera::lab
