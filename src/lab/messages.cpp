#include "lab/messages.hpp"

#include <fmt/core.h>

namespace tessera::lab {
namespace {

constexpr double farthest = 1e30;

dvec4 read_numbers(const Json& json, int count) {
    if (!json.is_array() || std::ssize(json) != count) throw Error(fmt::format("give a list of {} numbers", count));
    dvec4 numbers(0);
    for (int index = 0; index < count; ++index) numbers[index] = read_number(json[index], -farthest, farthest);
    return numbers;
}

Json describe_numbers(const dvec4& numbers, int count) { return std::vector(&numbers[0], &numbers[0] + count); }

Camera read_camera(const Json& json) {
    const dvec3 position = read_numbers(json.at("position"), 3);
    const dvec3 target = read_numbers(json.at("target"), 3);
    const dvec3 up = read_numbers(json.at("up"), 3);
    if (!(glm::distance(position, target) > 0 && glm::length(up) > 1e-9)) throw Error("the camera looks nowhere");
    Camera camera{.position = position, .look_at = target, .up = up, .fov = read_number(json.at("fov"), 0.0001, 179.9)};
    if (!json.at("height").is_null()) camera.ortho_height = read_number(json["height"], 1 / farthest, farthest);
    return camera;
}

ViewChoice read_view(const Json& question, const Stage& stage) {
    const std::size_t index = read_index(question.value("view", Json(0)), stage.views().size());
    ViewChoice view{stage.views()[index]};
    if (index < builtin_views().size() || !question.contains("range")) return view;
    const vec2 range = read_numbers(question["range"], 2);
    if (range.x == range.y) throw Error("the two ends of the range must differ");
    return {view.name, range.x, range.y};
}

std::string_view widget_of(ParameterKind kind) {
    switch (kind) {
        case ParameterKind::Flag: return "flag";
        case ParameterKind::Choice: return "choice";
        case ParameterKind::Integer:
        case ParameterKind::LightIndex: return "integer";
        case ParameterKind::Rgb:
        case ParameterKind::Rgba: return "color";
        case ParameterKind::Direction:
        case ParameterKind::Plane: return "direction";
        default: return "number";
    }
}

Json describe_control(const Control& control) {
    const Parameter& declared = control.declared;
    return {
        {"group", control.group},
        {"effect", control.effect},
        {"key", control.key},
        {"name", declared.name},
        {"help", declared.help},
        {"kind", widget_of(declared.kind)},
        {"value", describe_numbers(control.value, control.components())},
        {"given", control.given},
        {"usual", declared.usual ? Json{declared.usual->min, declared.usual->max} : Json()},
        {"valid", {std::max(declared.valid.min, -farthest), std::min(declared.valid.max, farthest)}},
        {"integers", declared.valid_integers},
        {"choices", declared.choices},
    };
}

Json describe_source(const SourceFile& file) { return {{"name", file.name}, {"text", file.text}}; }

}  // namespace

double read_number(const Json& json, double min, double max) {
    if (!json.is_number() || !(json.get<double>() >= min && json.get<double>() <= max))
        throw Error(fmt::format("give a number from {:g} to {:g}", min, max));
    return json.get<double>() + 0.0;
}

std::size_t read_index(const Json& json, std::size_t count) {
    if (!json.is_number_integer() || json.get<std::size_t>() >= count)
        throw Error(fmt::format("give a whole number from 0 that is less than {}", count));
    return json.get<std::size_t>();
}

Changes read_changes(const Json& question, const Stage& stage) {
    Changes changes{.view = read_view(question, stage)};
    if (question.contains("time")) changes.shot.time = read_number(question["time"], -1e9, 1e9);
    if (question.contains("camera")) changes.camera = read_camera(question["camera"]);
    if (question.contains("size")) {
        const auto side = [&](int axis) { return read_number(question["size"].at(axis), 1, longest_side); };
        changes.size = ivec2(side(0), side(1));
    }
    if (const ivec2 size = changes.size.value_or(stage.scene().image.size); std::max(size.x, size.y) > longest_side)
        throw Error(fmt::format("the lab draws at most {} pixels a side", longest_side));

    if (!question.contains("values")) return changes;
    for (const Json& pair : question["values"]) {
        const std::size_t index = read_index(pair.at(0), stage.controls().size());
        const Control& control = stage.controls()[index];
        changes.values[index] = control.checked(read_numbers(pair.at(1), control.components()));
    }
    return changes;
}

Json describe_stage(const Stage& stage) {
    const Scene& scene = stage.scene();
    Json json = {
        {"comment", stage.comment()},
        {"size", {scene.image.size.x, scene.image.size.y}},
        {"longestSide", longest_side},
        {"duration", stage.duration()},
        {"framed", !scene.camera.position && !scene.camera.mount},
        {"views", stage.views()},
        {"builtinViews", builtin_views().size()},
        {"controls", Json::array()},
        {"headers", Json::array()},
    };
    Camera own = scene.camera_at(0);
    if (!own.position) own.position = own.look_at.at(0) - own.direction.at(0);
    json["camera"] = describe_camera(own);
    for (const Control& control : stage.controls()) json["controls"].push_back(describe_control(control));
    for (const SourceFile& header : stage.shaders().headers) json["headers"].push_back(describe_source(header));
    for (const auto& [effect, file] : stage.shaders().of_effect)
        json["sources"].push_back(Json::array({effect, describe_source(file)}));
    return json;
}

Json describe_camera(const Camera& camera) {
    const auto point = [](const Track<dvec3>& track) { return describe_numbers({track.at(0), 0}, 3); };
    return {{"position", point(*camera.position)},
            {"target", point(camera.look_at)},
            {"up", point(camera.up)},
            {"fov", camera.fov.at(0)},
            {"height", camera.ortho_height ? Json(camera.ortho_height->at(0)) : Json()}};
}

}  // namespace tessera::lab
