#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/formats/companion_files.hpp>
#include <tessera/formats/scene_file.hpp>
#include <tessera/formats/shader_input.hpp>

#include "formats/scene/cameras.hpp"
#include "formats/scene/cubemaps.hpp"
#include "formats/scene/keys.hpp"
#include "formats/scene/letter_case.hpp"
#include "formats/scene/objects.hpp"
#include "formats/scene/overrides.hpp"
#include "formats/scene/scene_form.hpp"
#include "formats/scene/scene_materials.hpp"
#include "formats/scene/settings.hpp"
#include "formats/scene/syntax.hpp"
#include "formats/text.hpp"

namespace tessera {
namespace scene_format {
namespace {

namespace fs = std::filesystem;

struct EnvironmentEntry : Environment {
    Deferred sky_name = nullptr;
};

const Keys<EnvironmentEntry>& environment_keys() {
    static const Keys<EnvironmentEntry> keys = {
        {"ambient", &EnvironmentEntry::ambient, color(), "Light from everywhere"},
        {"sky", &EnvironmentEntry::sky_name, text(),
         "The cubemap behind everything, and each effect's default cubemap"},
        {"show_sky", &EnvironmentEntry::show_sky, flag(), "If false, the sky only lights the scene"},
        {"studio", &EnvironmentEntry::studio, flag(), "Keeps the studio's lighting, beside the scene's own lights"},
        {"ambient_occlusion", &EnvironmentEntry::ambient_occlusion, either(number(0, 1), flag()),
         "How much hollows and contacts dim the light from all around. By default 1 in the studio, and else 0"},
    };
    return keys;
}

Environment read_environment(const Value& table, const Named<CubemapRef>& cubemaps) {
    EnvironmentEntry entry = environment_keys().read(table);
    if (entry.studio) forbid(table, {"ambient"}, "a scene without the studio, which has ambient light of its own");
    if (entry.sky_name != nullptr) entry.sky = look_up(cubemaps, *entry.sky_name, "cubemap");
    return static_cast<const Environment&>(entry);
}

struct Tables {
    Deferred image = nullptr, camera = nullptr, lights = nullptr, environment = nullptr, fog = nullptr;
    Deferred textures = nullptr, cubemaps = nullptr, materials = nullptr, objects = nullptr, passes = nullptr;
    Deferred post = nullptr, test = nullptr;
};

/// The forms of materials are large, so `scene_form` moves them in afterwards.
const Keys<Tables>& scene_keys() {
    static const Keys<Tables> keys = {
        {"image", &Tables::image, image_form(), "The picture"},
        {"camera", &Tables::camera, main_camera_form(), "The view"},
        {"light", &Tables::lights, list_of(light_form()), "A distant light, a point light or a spot"},
        {"environment", &Tables::environment, environment_keys().form(), "What surrounds the scene"},
        {"fog", &Tables::fog, fog_form(), "Fog, for every effect"},
        {"texture", &Tables::textures, map_of(texture_form()), "Textures, by name"},
        {"cubemap", &Tables::cubemaps, map_of(cubemap_form()), "Cubemaps, by name"},
        {"material", &Tables::materials, map_of({}), "Materials, by name"},
        {"object", &Tables::objects, list_of(object_form()), "A shape or a model"},
        {"pass", &Tables::passes, list_of(pass_form()), "An extra pass for every object in some layers"},
        {"post", &Tables::post, list_of({}), "A material that is drawn over the whole picture"},
        {"test", &Tables::test, test_form(), "How far the picture may be from its golden"},
    };
    return keys;
}

/// A bare model is framed through a longer lens. From as close as 45° needs, the top of a cube is only a sliver.
void step_back(Camera& camera, const LoadOptions& options) {
    const auto sets_fov = [](const Override& one) { return one.assignment.find("fov") != std::string::npos; };
    if (!camera.position && std::ranges::none_of(options.overrides, sets_fov)) camera.fov = 25.0;
}

[[noreturn]] void refuse_format(const fs::path& path, std::string_view more) {
    throw Error(
        fmt::format("{}: this is no model of a known kind, and no .toml scene. The models that are read are {}, and "
                    "the shaders {}{}",
                    path.string(), fmt::join(model_extensions(), " "), fmt::join(shader_extensions(), " "), more));
}

Value parse_scene_text(std::string_view text, const fs::path& path, const std::string& source) {
    try {
        return parse_toml(text, source, true);
    } catch (const Error& error) {
        if (lower_case(path.extension().string()) == ".toml") throw;
        // What the TOML parser makes of a file in another format only misleads.
        refuse_format(path, path.has_extension() ? "" : fmt::format(" (as TOML: {})", error.what()));
    }
}

}  // namespace

SceneFile read_scene(SceneTables input, const Form& form, std::span<const Effect> effects, const LoadOptions& options,
                     Files& files) {
    Value& root = input.root;
    LoadLog& log = files.log();
    for (const Override& change : options.overrides) apply_override(root, change);
    respell_choices(root, form);
    check(root, form);
    const Tables tables = scene_keys().read(root);
    const Value* color_space = tables.image != nullptr ? tables.image->find("color_space") : nullptr;
    if (color_space != nullptr && color_space->text == "gamma") set_color_space(root, ColorSpace::Gamma);

    SceneFile file;
    Scene& scene = file.scene;
    if (tables.image != nullptr) read_image_settings(*tables.image, scene);
    if (tables.fog != nullptr) scene.fog = read_fog(*tables.fog);
    if (tables.test != nullptr) file.test = read_test_limits(*tables.test);
    for (const Value& table : items_of(tables.lights)) scene.lights.push_back(read_light(table));

    Textures textures(items_of(tables.textures), files);
    Named<CubemapRef> cubemaps;
    for (const Value& table : items_of(tables.cubemaps)) {
        cubemaps[table.key] = remembered(
            files.memo(), [&] { return memo_key("cubemap", table); }, [&] { return read_cubemap(table, files); });
    }
    if (tables.environment != nullptr) scene.environment = read_environment(*tables.environment, cubemaps);

    const Named<SceneMaterial> materials =
        read_scene_materials({items_of(tables.textures), items_of(tables.materials), items_of(tables.post),
                              !items_of(tables.objects).empty()},
                             {effects, textures, cubemaps, scene, options, files, log});
    scene.objects = read_objects(items_of(tables.objects), items_of(tables.passes), {materials, options, files, log});
    if (tables.camera != nullptr) scene.camera = read_main_camera(*tables.camera, scene.objects);
    if (const Value* buffer = tables.image != nullptr ? tables.image->find("buffer") : nullptr)
        show_buffer(*buffer, scene);
    if (input.bare_model) step_back(scene.camera, options);
    return file;
}

SceneTables open_scene(const fs::path& path, const std::string& source, const LoadOptions& options, LoadLog& log) {
    log.files.push_back(path);
    std::error_code error;
    if (is_model_file(path) && fs::is_regular_file(path, error)) return {scene_around(path, source), true};
    if (is_shader_file(path) && fs::is_regular_file(path, error))
        return {scene_around_shader(path, source, options, log)};
    refuse_lacking_language(path);
    if (is_companion_file(path) && !fs::is_directory(path) && path.extension() != ".txt")
        refuse_format(path, "; a material file or a texture is read through the model that names it");
    const std::string text = read_file(path);
    if (text.find_first_not_of(" \t\r\n\uFEFF") == std::string::npos)
        throw Error(fmt::format("{}: the file is empty", path.string()));
    return {parse_scene_text(text, path, source)};
}

Value scene_around(const fs::path& model, const std::string& source) {
    Value root = parse_toml("image.tone_curve = 'pbr_neutral'\nobject = [{ model = '' }]", source, false);
    root.find("object")->items[0].items[0].text = model.filename();
    return root;
}

Value scene_around_shader(const fs::path& shader, const std::string& source, const LoadOptions& options, LoadLog& log) {
    return parse_toml(language_of(shader).stage(shader, options, log), source, false);
}

}  // namespace scene_format

scene_format::Form scene_format::scene_form(std::span<const Effect> effects) {
    Form form = scene_keys().form();
    const Form material = material_form(effects);
    std::ranges::find(form.keys, "material", &KeyForm::name)->form.inner = {material};
    std::ranges::find(form.keys, "post", &KeyForm::name)->form.inner = {post_form(material)};
    return form;
}

SceneFile load_scene(const std::filesystem::path& path, std::span<const Effect> effects, const LoadOptions& options,
                     LoadLog& log) {
    using namespace scene_format;
    const std::string source = path.string();
    Files files(path.parent_path(), log);
    return read_scene(open_scene(path, source, options, log), scene_form(effects), effects, options, files);
}

std::vector<std::filesystem::path> files_of_scene(const std::filesystem::path& path, std::span<const Effect> effects,
                                                  const LoadOptions& options) {
    LoadLog log;
    try {
        static_cast<void>(load_scene(path, effects, options, log));
    } catch (const std::exception&) {
        // Whoever draws the scene reports it.
    }
    return std::move(log.files);
}

SceneFile parse_scene(std::string_view text, const std::filesystem::path& path, std::span<const Effect> effects,
                      const LoadOptions& options, LoadLog& log) {
    using namespace scene_format;
    const std::string source = path.string();
    Files files(path.parent_path(), log);
    return read_scene({parse_scene_text(text, path, source)}, scene_form(effects), effects, options, files);
}

}  // namespace tessera
