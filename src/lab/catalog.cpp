#include "lab/catalog.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/formats/model_file.hpp>
#include <tessera/live/folders.hpp>

namespace tessera::lab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 5000;

bool is_scene_file(const fs::path& file) { return file.extension() == ".toml" || file.extension() == ".TOML"; }

/// Sorted. Hidden files and folders are left out.
std::vector<fs::path> files_in(const fs::path& folder, bool (*wanted)(const fs::path&)) {
    std::vector<fs::path> files;
    std::error_code error, unreadable;
    for (fs::recursive_directory_iterator item(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && item != end; item.increment(error)) {
        if (item->path().filename().string().starts_with('.')) {
            item.disable_recursion_pending();
        } else if (wanted(item->path()) && item->is_regular_file(unreadable)) {
            files.push_back(item->path());
        }
        if (files.size() > most_entries) {
            throw Error(fmt::format("{}: the lab lists at most {} scenes and models; give a folder within it",
                                    folder.string(), most_entries));
        }
    }
    std::ranges::sort(files);
    return files;
}

std::string title_of(const fs::path& page) {
    std::ifstream lines(page);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("# ")) return line.substr(2);
    }
    return page.stem();
}

std::string name_within(const fs::path& file, const fs::path& folder) {
    fs::path name = file.lexically_relative(folder);
    return is_scene_file(name) ? name.replace_extension() : name;
}

/// The one that the lesson's page gives the shader to.
fs::path scene_for(const fs::path& shader, const fs::path& page, const std::vector<fs::path>& scenes) {
    const std::string text = read_file(page);
    const auto paired = std::ranges::find_if(scenes, [&](const fs::path& scene) {
        return text.find(scene.filename().string() + " --shader " + shader.filename().string()) != std::string::npos;
    });
    return paired != scenes.end() ? *paired : scenes.front();
}

/// Each scene as it is, and then each C++ file in the place of the effect that it replaces.
void add_lesson(std::vector<Entry>& entries, const fs::path& page) {
    const fs::path folder = fs::path(page).replace_extension();
    std::vector<fs::path> scenes = files_in(folder, is_scene_file);
    if (scenes.empty()) return;
    std::ranges::stable_partition(scenes, [&](const fs::path& file) { return file == folder / "scene.toml"; });
    const std::string title = title_of(page);
    for (const fs::path& scene : scenes) entries.push_back({scene, "Lessons", name_within(scene, folder), title, page});
    for (const fs::path& shader : files_in(folder, [](const fs::path& file) { return file.extension() == ".cpp"; }))
        entries.push_back(
            {scene_for(shader, page, scenes), "Lessons", name_within(shader, folder), title, page, shader});
}

std::vector<Entry> course_and_examples() {
    std::vector<Entry> entries;
    const fs::path course = weakly_canonical(data_folder() / "docs/lessons");
    for (const fs::path& page : files_in(course, [](const fs::path& file) { return file.extension() == ".md"; }))
        add_lesson(entries, page);
    const fs::path examples = weakly_canonical(data_folder() / "scenes");
    for (const fs::path& scene : files_in(examples, is_scene_file))
        entries.push_back({scene, "Examples", name_within(scene, examples)});
    if (entries.empty())
        throw Error(fmt::format("the lessons and examples are not in {}; give a scene", data_folder().string()));
    return entries;
}

}  // namespace

std::vector<Entry> find_entries(const std::optional<fs::path>& input) {
    if (!input) return course_and_examples();
    std::error_code absent;
    if (!is_directory(*input, absent)) return {{*input, "Scenes", name_within(*input, input->parent_path())}};

    std::vector<Entry> entries;
    for (const fs::path& file :
         files_in(*input, [](const fs::path& one) { return is_scene_file(one) || is_model_file(one); }))
        entries.push_back({file, "Scenes", name_within(file, *input)});
    if (entries.empty()) throw Error(fmt::format("{}: this folder holds no scene and no model", input->string()));
    return entries;
}

std::string short_path(const fs::path& file) {
    const std::string within = file.lexically_relative(fs::current_path());
    const std::string path = within.empty() || within.starts_with("..") ? file.string() : within;
    return path.starts_with('-') ? "./" + path : path;
}

std::string opening_comment(const fs::path& file) {
    if (is_model_file(file)) return "";
    std::string comment;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line) && line.starts_with('#');) {
        if (!line.starts_with("#:")) comment += line.substr(1);
    }
    return comment;
}

}  // namespace tessera::lab
