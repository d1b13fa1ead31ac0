#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tessera/formats/scene_text.hpp>

#include "lab/controls.hpp"

namespace tessera::lab {
namespace {

using Setter = std::function<void(Scene&, const dvec4&)>;

/// Visits each place where an object names one of the scene's materials.
template <class AnyScene, class Visit>
void for_each_material(AnyScene& scene, const Visit& visit) {
    for (auto& object : scene.objects) {
        if (object.material) visit(object.material);
        for (auto& replaced : object.replaced_materials) visit(replaced.second);
        for (auto& pass : object.extra_passes) visit(pass);
    }
}

/// Objects that shared the material still share it.
void set_parameter(Scene& scene, const std::string& material, std::string_view parameter, const dvec4& value) {
    std::shared_ptr<Material> changed;
    for_each_material(scene, [&](MaterialRef& used) {
        if (used->name != material) return;
        if (!changed) changed = std::make_shared<Material>(*used);
        used = changed;
    });
    changed->parameters[std::string(parameter)] = value;
}

void add_material(std::vector<Control>& controls, const Material& material, const Effect& effect, std::size_t lights) {
    using enum ParameterKind;
    for (Parameter declared : effect.parameters) {
        const ParameterKind kind = declared.kind;
        if (kind == Texture || kind == DataTexture || kind == Cubemap || kind == Label) continue;
        if (kind == LightIndex) declared.within(0, static_cast<double>(lights) - 1);
        const auto own = material.parameters.find(declared.name);
        const bool given = own != material.parameters.end();
        const bool black = declared.black_without_texture && !material.parameters.contains("texture");
        controls.push_back({
            .group = material.name,
            .effect = material.effect,
            .key = fmt::format("material.{}.{}", toml_key(material.name), toml_key(declared.name)),
            .declared = declared,
            .value = given ? std::get<dvec4>(own->second) : (black ? dvec4(0, 0, 0, 1) : declared.default_value),
            .given = given,
            .set = [name = material.name, parameter = declared.name](
                       Scene& scene, const dvec4& value) { set_parameter(scene, name, parameter, value); },
        });
    }
}

/// Declares the controls of one table that is not a material.
struct Table {
    std::vector<Control>& controls;
    std::string title;
    std::string key;

    Parameter& add(std::string_view name, ParameterKind kind, const dvec4& value, std::string_view help, Setter set) {
        controls.push_back({.group = title,
                            .key = fmt::format("{}.{}", key, name),
                            .declared = {.name = name, .help = help, .kind = kind},
                            .value = value,
                            .set = std::move(set)});
        return controls.back().declared;
    }

    Parameter& number(std::string_view name, double value, Range usual, std::string_view help, Setter set) {
        Parameter& declared = add(name, ParameterKind::Number, dvec4(value), help, std::move(set));
        declared.usual = usual;
        return declared;
    }

    void color(std::string_view name, const dvec3& value, std::string_view help, Setter set) {
        add(name, ParameterKind::Rgb, {value, 1}, help, std::move(set));
    }
};

void add_light(std::vector<Control>& controls, const Light& light, std::size_t index) {
    Table table{controls, fmt::format("Light {}", index), fmt::format("light.{}", index)};
    if (light.kind != LightKind::Point) {
        table.add("direction", ParameterKind::Direction, {light.direction.at(0), 0}, "The way the light travels",
                  [=](Scene& scene, const dvec4& value) { scene.lights[index].direction = dvec3(value); });
    }
    if (light.kind != LightKind::Distant) {
        table.add("position", ParameterKind::Vector3, {light.position.at(0), 0}, "The place of the light",
                  [=](Scene& scene, const dvec4& value) { scene.lights[index].position = dvec3(value); });
    }
    table.color("color", light.color.at(0), "Colour of the light",
                [=](Scene& scene, const dvec4& value) { scene.lights[index].color = dvec3(value); });
    const double intensity = light.intensity.at(0);
    table
        .number("intensity", intensity, {0, std::max(2.0, 3 * intensity)}, "Multiplies the colour",
                [=](Scene& scene, const dvec4& value) { scene.lights[index].intensity = value.x; })
        .at_least(0);
}

void add_fog(std::vector<Control>& controls, const Fog& fog) {
    Table table{controls, "Fog", "fog"};
    table.color("color", fog.color, "What distant things fade to",
                [](Scene& scene, const dvec4& value) { scene.fog->color = dvec3(value); });
    if (fog.mode == FogMode::Linear) {
        const double least = fog.start + (fog.end - fog.start) / 100;
        table
            .number("end", fog.end, {least, fog.end + 2 * (fog.end - fog.start)}, "Distance from which it is opaque",
                    [](Scene& scene, const dvec4& value) { scene.fog->end = value.x; })
            .at_least(least);
        return;
    }
    table
        .number("density", fog.density, {0, std::max(0.2, 4.0 * fog.density)}, "Per unit of distance",
                [](Scene& scene, const dvec4& value) { scene.fog->density = value.x; })
        .at_least(0);
}

void add_image(std::vector<Control>& controls, const ImageSettings& image) {
    Table table{controls, "Image", "image"};
    table
        .add("samples", ParameterKind::Integer, dvec4(image.samples), "Samples per pixel",
             [](Scene& scene, const dvec4& value) { scene.image.samples = static_cast<int>(value.x); })
        .one_of({1, 2, 4, 8});
    table
        .number("exposure", image.exposure, {-4, 4}, "In stops: each doubles the light",
                [](Scene& scene, const dvec4& value) { scene.image.exposure = value.x; })
        .within(-64, 64);
    table
        .add("tone_curve", ParameterKind::Choice, dvec4(static_cast<int>(image.tone_curve)),
             "How light above 1 is brought into range",
             [](Scene& scene, const dvec4& value) {
                 scene.image.tone_curve = static_cast<ToneCurve>(static_cast<int>(value.x));
             })
        .named({"none", "pbr_neutral"});
    table
        .add("background", ParameterKind::Rgba, image.background, "Shows where nothing is drawn",
             [](Scene& scene, const dvec4& value) { scene.image.background = value; })
        .within(0, 1);
}

}  // namespace

std::vector<Control> find_controls(const Scene& scene, std::span<const Effect> effects) {
    std::vector<Control> controls;
    std::set<const Material*> seen;
    for_each_material(scene, [&](const MaterialRef& material) {
        if (!seen.insert(material.get()).second) return;
        add_material(controls, *material, *std::ranges::find(effects, material->effect, &Effect::name),
                     scene.lights.size());
    });
    for (std::size_t index = 0; index < scene.lights.size(); ++index) add_light(controls, scene.lights[index], index);
    if (scene.environment) {
        Table{controls, "Environment", "environment"}.color(
            "ambient", scene.environment->ambient, "Light from everywhere",
            [](Scene& changed, const dvec4& value) { changed.environment->ambient = dvec3(value); });
    }
    if (scene.fog) add_fog(controls, *scene.fog);
    add_image(controls, scene.image);
    return controls;
}

}  // namespace tessera::lab
