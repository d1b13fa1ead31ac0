#include "cli/render_job.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include <tessera/base/error.hpp>

#include "cli/frame_writer.hpp"
#include "cli/outputs.hpp"

namespace tessera::cli {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

/// A machine that loses power can leave a file of the right name without its end.
bool is_finished(const fs::path& picture) {
    constexpr std::string_view last_chunk = "IEND\xae\x42\x60\x82";
    std::string end(last_chunk.size(), '\0');
    std::ifstream file(is_there(picture) ? picture : "", std::ios::binary);
    file.seekg(-std::ssize(end), std::ios::end).read(end.data(), std::ssize(end));
    return end == last_chunk;
}

std::vector<fs::path> without_repeats(std::span<const fs::path> paths) {
    std::set<fs::path> seen;
    std::vector<fs::path> distinct;
    for (const fs::path& path : paths) {
        if (seen.insert(fs::absolute(path).lexically_normal()).second) distinct.push_back(path);
    }
    return distinct;
}

void check_region(const std::optional<Rect>& region, ivec2 size) {
    if (!region || (region->max.x <= size.x && region->max.y <= size.y)) return;
    throw Error(
        fmt::format("--region reaches to {},{}, past the {}x{} picture", region->max.x, region->max.y, size.x, size.y));
}

class Batch {
public:
    Batch(const RenderJob& job, const Engine& engine, std::vector<fs::path>& files)
        : job_(job),
          engine_(engine),
          files_(files),
          inputs_(without_repeats(job.inputs)),
          read_(inputs_),
          progress_((inputs_.size() * job.shots.size() + job.shard.count - 1 - job.shard.index) / job.shard.count),
          writer_(progress_) {
        named_by_user_ = job.inputs.size() == 1 && job.output.has_filename() && !fs::is_directory(job.output);
        if (named_by_user_) require_png_name(job.output);
        if (!named_by_user_ && is_there(job.output)) {
            throw Error(fmt::format("{} is a file, but with several inputs -o names a folder", job.output.string()));
        }
        for (const fs::path& name : picture_names(inputs_))
            outputs_.push_back(named_by_user_ ? job.output : job.output / name);
    }

    bool run() {
        if (inputs_.size() > 1) find_endangered_files();
        std::size_t bad_inputs = 0;
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            std::size_t left = frames_of(input).size();
            if (left > 0 && !attempt([&] { render_input(input, left); }, inputs_[input].string())) ++bad_inputs;
            progress_.advance(left);
        }
        writer_.finish();
        if (bad_inputs > 0 && inputs_.size() > 1)
            print_error(fmt::format("{} of {} inputs failed", bad_inputs, inputs_.size()));
        return bad_inputs == 0 && writer_.failures() == 0;
    }

private:
    [[nodiscard]] std::vector<std::size_t> frames_of(std::size_t input) const {
        std::vector<std::size_t> frames;
        for (std::size_t frame = 0; frame < job_.shots.size(); ++frame) {
            if (job_.shard.has(input * job_.shots.size() + frame)) frames.push_back(frame);
        }
        return frames;
    }

    [[nodiscard]] fs::path file_of(std::size_t input, std::size_t frame) const {
        return job_.sequence ? numbered(outputs_[input], frame) : outputs_[input];
    }

    template <class Test>
    [[nodiscard]] bool any_file_of(std::size_t input, const Test& test) const {
        for (std::size_t frame = 0; frame < job_.shots.size(); ++frame) {
            if (test(file_of(input, frame))) return true;
        }
        return false;
    }

    /// One input's picture could replace a texture of another that is read later, or by another shard. So wherever an
    /// output exists within an input's reach, that input is read beforehand.
    void find_endangered_files() {
        std::set<fs::path> folders;
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            for (std::size_t frame = 0; frame < job_.shots.size(); ++frame) {
                if (!is_there(file_of(input, frame))) continue;
                fs::path folder = fs::canonical(file_of(input, frame)).parent_path();
                while (folders.insert(folder).second) folder = folder.parent_path();
            }
        }
        for (const fs::path& input : inputs_) {
            std::error_code error;
            const fs::path reach = job_.scene.loading.models.root.value_or(input.parent_path() / ".");
            if (is_model_file(input) ? !folders.contains(fs::canonical(reach, error)) : folders.empty()) continue;
            LoadLog log;
            try {
                static_cast<void>(load_scene(input, engine_.effects(), job_.scene.loading, log));
            } catch (const std::exception&) {
                // It is reported when its turn comes.
            }
            read_.add(log.files);
        }
    }

    /// Where `hero.png` is a texture, the picture of `hero.obj` is `hero.obj.png`.
    void avoid_inputs(std::size_t input) {
        if (!named_by_user_ && any_file_of(input, [&](const fs::path& file) { return read_.contains(file); })) {
            fs::path other = outputs_[input].parent_path() / inputs_[input].filename();
            other += ".png";
            if (std::ranges::count(outputs_, other) == 0) outputs_[input] = other;
        }
        for (std::size_t frame = 0; frame < job_.shots.size(); ++frame) read_.protect_from(file_of(input, frame));
    }

    /// Counts `left` down for each frame that it hands to the writer.
    void render_input(std::size_t input, std::size_t& left) {
        std::optional<Scene> scene;
        const auto load = [&] {
            LoadLog log;
            const auto note_files = [&] { files_.insert(files_.end(), log.files.begin(), log.files.end()); };
            try {
                scene = job_.scene.load(inputs_[input], engine_, log).scene;
            } catch (...) {
                note_files();
                throw;
            }
            note_files();
            read_.add(log.files);
        };
        if (inputs_.size() == 1) load();
        avoid_inputs(input);
        std::vector<std::size_t> frames = frames_of(input);
        if (job_.resume) std::erase_if(frames, [&](std::size_t frame) { return is_finished(file_of(input, frame)); });
        if (frames.empty()) return;
        if (!scene) load();

        const ivec2 size = scene->image.size;
        check_region(job_.shots[0].region, size);
        Renderer renderer(engine_, std::move(*scene), job_.scene.tuning);
        if (job_.sequence) renderer.frame_all(job_.shots);
        if (job_.sequence) writer_.finish();
        const std::size_t earlier_failures = writer_.failures();
        for (const std::size_t frame : frames) {
            render_view(renderer, job_.shots[frame], job_.view, image_);
            writer_.write(image_, file_of(input, frame), job_.shots[frame].region, size);
            --left;
            if (writer_.failures() > earlier_failures) break;
        }
    }

    const RenderJob& job_;
    const Engine& engine_;
    std::vector<fs::path>& files_;
    std::vector<fs::path> inputs_;
    std::vector<fs::path> outputs_;
    bool named_by_user_ = false;
    InputFiles read_;
    Image image_;
    Progress progress_;
    FrameWriter writer_;
};

}  // namespace

bool run_job(const RenderJob& job, const Engine& engine, std::vector<fs::path>& files) {
    return Batch(job, engine, files).run();
}

}  // namespace tessera::cli
