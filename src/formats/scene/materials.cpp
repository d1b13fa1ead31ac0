#include "formats/scene/materials.hpp"

#include "formats/scene/keys.hpp"
#include "formats/scene/render_state.hpp"
#include "formats/shaders/shader_materials.hpp"

namespace tessera::scene_format {
namespace {

constexpr std::string_view effect_key = "effect";

Form form_of(const Parameter& parameter) {
    constexpr double most = std::numeric_limits<int>::max();
    const Range& valid = parameter.valid;
    Form component = number(std::max(valid.min, -largest), std::min(valid.max, largest));
    switch (parameter.kind) {
        case ParameterKind::Flag: return flag();
        case ParameterKind::Integer:
            if (!parameter.valid_integers.empty()) return integer_from(parameter.valid_integers);
            return integer(std::max(valid.min, -most), std::min(valid.max, most));
        case ParameterKind::Number: return component;
        case ParameterKind::Vector2: return either(list_of(2, component), component);
        case ParameterKind::Vector3:
        case ParameterKind::OptionalVector3: return list_of(3, component);
        case ParameterKind::Vector4: return list_of(4, component);
        case ParameterKind::Rgb:
        case ParameterKind::Rgba: return color(component.max);
        case ParameterKind::Direction: return direction();
        case ParameterKind::Plane: return direction(4);
        case ParameterKind::LightIndex: return integer(0);
        case ParameterKind::Choice: return choice(parameter.choices);
        case ParameterKind::Numbers: return list_of(parameter.count, component);
        case ParameterKind::Integers: return list_of(parameter.count, integer(-most - 1, 2 * most + 1));
        default: return text();
    }
}

std::optional<Value> default_of(const Parameter& parameter, const Form& form) {
    const dvec4& value = parameter.default_value;
    switch (parameter.kind) {
        case ParameterKind::Flag: return show_field(value.x != 0, form);
        case ParameterKind::Integer:
        case ParameterKind::LightIndex: return show_field(static_cast<int>(value.x), form);
        case ParameterKind::Number: return show_field(value.x, form);
        case ParameterKind::Vector2: return show_field(dvec2(value), form);
        case ParameterKind::Vector3:
        case ParameterKind::Rgb:
        case ParameterKind::Direction: return show_field(dvec3(value), form);
        case ParameterKind::Vector4:
        case ParameterKind::Rgba:
        case ParameterKind::Plane: return show_field(value, form);
        case ParameterKind::Choice:
            if (value.x < 0 || value.x >= static_cast<double>(parameter.choices.size())) return {};
            return text_value(parameter.choices[static_cast<std::size_t>(value.x)]);
        default: return {};
    }
}

ParameterValue read_parameter(const Value& value, const Parameter& parameter, const MaterialContext& context) {
    switch (parameter.kind) {
        case ParameterKind::Texture:
        case ParameterKind::DataTexture: return context.textures.find(value);
        case ParameterKind::Cubemap: return look_up(context.cubemaps, value, "cubemap");
        case ParameterKind::Label: return value.text;
        case ParameterKind::Numbers:
        case ParameterKind::Integers: {
            std::vector<double> numbers(value.items.size());
            std::ranges::transform(value.items, numbers.begin(), &Value::number);
            return numbers;
        }
        case ParameterKind::Choice:
            return dvec4(std::ranges::find(parameter.choices, value.text) - parameter.choices.begin(), 0, 0, 0);
        default: break;
    }
    dvec4 numbers;
    read_field(value, form_of(parameter), numbers);
    return numbers;
}

bool takes_keyframes(const Parameter& parameter) {
    return parameter.kind >= ParameterKind::Integer && parameter.kind <= ParameterKind::Plane &&
           parameter.valid_integers.empty();
}

void read_keyframes(const Value& table, const Effect& effect, Material& material) {
    if (table.find("keyframes") == nullptr || effect.find_parameter("keyframes") != nullptr) return;
    for (const Parameter& parameter : effect.parameters) {
        const std::vector<Moment> moments = moments_of(table, parameter.name);
        if (moments.empty() || parameter.name == "time") continue;
        read_moments(moments, form_of(parameter), material.keyframes.emplace(parameter.name, dvec4(0)).first->second);
    }
}

void check_light(const Value& table, const Parameter& parameter, std::size_t light_count) {
    const Value* given = table.find(parameter.name);
    const double index = given != nullptr ? given->number : parameter.default_value.x;
    if (index < static_cast<double>(light_count)) return;
    table.nearest_to({parameter.name, effect_key})
        .fail(
            fmt::format("material \"{}\" needs light {}, but the scene has {}", table.key, index,
                        light_count == 0 ? "none: add a [[light]]" : fmt::format("{}, numbered from 0", light_count)));
}

}  // namespace

Form parameters_form(const Effect& effect) {
    Form table{Form::Kind::Table};
    for (const Parameter& parameter : effect.parameters) {
        KeyForm& key = table.keys.emplace_back(KeyForm{parameter.name, form_of(parameter), parameter.help});
        key.default_value = default_of(parameter, key.form);
    }
    return table;
}

Form moving_keys_form(const Effect& effect) {
    std::vector<KeyForm> moving;
    for (const Parameter& parameter : effect.parameters) {
        if (takes_keyframes(parameter) && parameter.name != "time")
            moving.push_back({parameter.name, form_of(parameter), parameter.help});
    }
    Form table{.kind = Form::Kind::Table,
               .keys = {{"inherit", flag(),
                         "In place of a model's own material, takes its colour, maps, cut-off and sidedness"}}};
    if (!moving.empty()) table.keys.push_back(keyframes_key(std::move(moving)));
    return table;
}

Form material_form(std::span<const Effect> effects) {
    KeyForm tag{.name = effect_key,
                .form = {.kind = Form::Kind::Choice, .remedy = " (an effect of your own needs --shader FILE.cpp)"},
                .help = "What the surface does: see `tessera effects`",
                .required = true};
    for (const Effect& effect : effects) tag.form.choices.push_back(effect.name);
    Form form{
        .kind = Form::Kind::Tagged, .keys = {tag}, .diverting = {"shader", "file"}, .diverted = {shader_keys_form()}};
    form.inner = Forms(effects.size(), [effects, tag](std::size_t index) {
        const Effect& effect = effects[index];
        Form own = joined({.kind = Form::Kind::Table, .keys = {tag}}, state_form(effect.state));
        return joined(joined(std::move(own), parameters_form(effect)), moving_keys_form(effect));
    });
    return form;
}

Form post_form(Form form) {
    form.diverting.emplace_back("material");
    Form named = form.diverted[0];
    named.keys.push_back({"material", text(), "The name of a material, in place of all other keys"});
    form.diverted = {std::move(named)};
    return form;
}

void read_moving_keys(const Value& table, const Effect& effect, Material& material) {
    read_keyframes(table, effect, material);
    if (const Value* inherit = table.find("inherit");
        inherit != nullptr && effect.find_parameter("inherit") == nullptr && inherit->number != 0)
        material.inherit = {table.find("alpha_cutoff") == nullptr, table.find("cull") == nullptr};
}

void read_parameters(const Value& table, const Effect& effect, const MaterialContext& context, Material& material) {
    for (const Parameter& parameter : effect.parameters) {
        if (parameter.kind == ParameterKind::LightIndex) check_light(table, parameter, context.scene.lights.size());
        const Value* value = table.find(parameter.name);
        if (value == nullptr) continue;
        check(*value, form_of(parameter));  // A parameter may share its name with a key of the render state.
        material.parameters.emplace(parameter.name, read_parameter(*value, parameter, context));
    }
}

SceneMaterial read_material(const Value& table, const std::string& name, MaterialUse use,
                            const MaterialContext& context) {
    if (shader_named_by(table) != nullptr) return read_shader_material(table, name, use, {}, context);
    const Effect& effect = *std::ranges::find(context.effects, table.find(effect_key)->text, &Effect::name);
    Material material{.name = table.key, .effect = std::string(effect.name), .state = read_state(table, effect.state)};
    read_moving_keys(table, effect, material);
    read_parameters(table, effect, context, material);
    const bool needs_tangents = std::ranges::any_of(effect.parameters, [&](const Parameter& parameter) {
        const bool in_tangent_space =
            parameter.kind == ParameterKind::DataTexture || parameter.name == "anisotropy_strength";
        return in_tangent_space && table.find(parameter.name) != nullptr;
    });
    return {std::make_shared<const Material>(std::move(material)), needs_tangents};
}

}  // namespace tessera::scene_format
