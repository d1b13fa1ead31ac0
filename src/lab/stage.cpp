#include "lab/stage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tessera/formats/scene_text.hpp>

#include "golden/quoting.hpp"

namespace tessera::lab {
namespace {

/// The user's come last, so that they replace a lesson's.
std::vector<std::filesystem::path> all_shader_files(const Entry& entry, const Settings& settings) {
    std::vector<std::filesystem::path> files = settings.shaders;
    if (!entry.shader.empty()) files.insert(files.begin(), entry.shader);
    return files;
}

/// The whole table, which leaves no keyframes and no `from_model`.
Override camera_override(const Camera& camera) {
    std::vector<std::string> keys;
    const auto add_point = [&](std::string_view name, const dvec3& point) {
        keys.push_back(fmt::format("{}=[{},{},{}]", name, point.x, point.y, point.z));
    };
    const auto add_number = [&](std::string_view name, const std::optional<Track<double>>& track) {
        if (track) keys.push_back(fmt::format("{}={}", name, track->at(0)));
    };
    add_point("position", camera.position->at(0));
    add_point("look_at", camera.look_at.at(0));
    if (camera.up.at(0) != Camera{}.up.at(0)) add_point("up", camera.up.at(0));
    add_number("fov", camera.fov);
    add_number("ortho_height", camera.ortho_height);
    add_number("near", camera.near);
    add_number("far", camera.far);
    return fmt::format("camera={{{}}}", fmt::join(keys, ","));
}

}  // namespace

Stage::Stage(const Entry& entry, const Settings& settings, LoadLog& log)
    : settings_(settings),
      file_(entry.file),
      shader_files_(all_shader_files(entry, settings)),
      shaders_(shader_files_, settings.shader_options, log.files),
      scene_(load_scene(file_, shaders_.engine.effects(), settings.loading, log).scene),
      standalone_(standalone_scene(file_, shaders_.engine.effects(), settings.loading, scene_)),
      comment_(opening_comment(file_)),
      controls_(find_controls(scene_, shaders_.engine.effects())),
      renderer_(shaders_.engine, scene_, settings.tuning) {
    for (const std::string_view name : builtin_views()) views_.emplace_back(name);
    for (std::string& name : named_values(renderer_, {.time = settings.time})) views_.push_back(std::move(name));
}

void Stage::with_renderer(const Changes& changes, const std::function<void(Renderer&)>& use) {
    Scene scene = scene_;
    for (const auto& [index, value] : changes.values) controls_[index].set(scene, value);
    if (changes.camera) scene.camera = changed_camera(changes);
    scene.image.size = changes.size.value_or(scene.image.size);

    const std::scoped_lock lock(in_use_);
    renderer_.change_scene(std::move(scene));
    use(renderer_);
}

Camera Stage::changed_camera(const Changes& changes) const {
    const Camera own = scene_.camera_at(changes.shot.time);
    Camera camera = *changes.camera;
    if (own.near) camera.near = own.near->at(changes.shot.time);
    if (own.far) camera.far = own.far->at(changes.shot.time);
    return camera;
}

std::vector<Override> Stage::overrides(const Changes& changes) const {
    std::vector<Override> all;
    if (changes.size) all.emplace_back(fmt::format("image.size=[{},{}]", changes.size->x, changes.size->y));
    if (changes.camera) all.push_back(camera_override(changed_camera(changes)));
    for (const auto& [index, value] : changes.values) all.push_back(controls_[index].change(value));
    return all;
}

/// With all that a scene file cannot say.
std::vector<std::string> Stage::render_words(const std::filesystem::path& file, const Changes& changes) const {
    std::vector<std::string> words{"tessera", "render", short_path(file)};
    const auto add = [&](const char* option, const std::string& value) { words.insert(words.end(), {option, value}); };
    for (const std::filesystem::path& shader : shader_files_) add("--shader", short_path(shader));
    if (const auto& root = settings_.loading.models.root) add("--model-root", short_path(*root));
    if (changes.shot.time != 0) words.push_back(fmt::format("--time={}", changes.shot.time));

    const ViewChoice& view = changes.view;
    const ViewChoice usual;
    if (view.name != usual.name) words.push_back("--view=" + view.name);
    if (view.low != usual.low || view.high != usual.high)
        words.push_back(fmt::format("--range={},{}", view.low, view.high));
    return words;
}

std::string Stage::command(const Changes& changes) const {
    std::vector<std::string> words = render_words(file_, changes);
    for (const std::string& typed : settings_.options) {
        constexpr std::array left_out{"--shader=", "--model-root=", "--time=", "--threads="};
        if (std::ranges::none_of(left_out, [&](const char* name) { return typed.starts_with(name); }))
            words.push_back(typed);
    }
    for (const Override& change : overrides(changes)) words.insert(words.end(), {"--set", change.assignment});
    return shell_command(words);
}

std::string Stage::toml(const Changes& changes) const {
    return fmt::format("# {}\n\n{}", shell_command(render_words("changed.toml", changes)),
                       changed_scene(standalone_, overrides(changes)));
}

double Stage::duration() const {
    double last = 0;
    const auto include = [&](const auto&... tracks) { last = std::max({last, tracks.keys.back().time...}); };
    const Camera& camera = scene_.camera;
    include(camera.position.value_or(dvec3(0)), camera.look_at, camera.up, camera.direction, camera.fov,
            camera.ortho_height.value_or(0));
    for (const Light& light : scene_.lights) include(light.position, light.direction, light.color, light.intensity);
    for (const Object& object : scene_.objects) {
        include(object.position, object.rotation, object.scale);
        if (object.clip < object.model->clips.size())
            last = std::max(last, object.model->clips[object.clip].duration());
    }
    return last;
}

}  // namespace tessera::lab
