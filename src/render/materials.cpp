#include "render/materials.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/image/prefilter.hpp>

namespace tessera {
namespace {

template <class Field>
void write(BoundMaterial& bound, const Parameter& parameter, const Field& field) {
    std::memcpy(&bound.values[parameter.offset], &field, sizeof field);
}

/// Null where the material gives no value.
template <class Value>
const Value* expect(const ParameterValue* given, const BoundMaterial& bound, const Parameter& parameter) {
    if (given != nullptr && !std::holds_alternative<Value>(*given)) {
        throw Error(
            fmt::format("material \"{}\": \"{}\" has a value of the wrong kind", bound.material->name, parameter.name));
    }
    return std::get_if<Value>(given);
}

}  // namespace

Materials::Materials(std::span<const Effect> effects, Assets& assets, const Lighting& lighting, const dvec3& background,
                     const dvec3& origin)
    : effects_(effects),
      assets_(assets),
      lighting_(lighting),
      origin_(origin),
      background_{.zenith = background, .horizon = background, .ground = background},
      surroundings_{.zenith = lighting.surroundings.zenith,
                    .horizon = lighting.surroundings.horizon,
                    .ground = lighting.surroundings.ground} {}

const BoundMaterial& Materials::bind(const Material& material) {
    BoundMaterial& bound = bound_[&material];
    if (bound.material != nullptr) return bound;

    const auto effect = std::ranges::find(effects_, material.effect, &Effect::name);
    if (effect == effects_.end())
        throw Error(fmt::format("material \"{}\": there is no effect \"{}\"", material.name, material.effect));
    for (const auto& [name, value] : material.parameters) {
        if (effect->find_parameter(name) == nullptr) {
            throw Error(
                fmt::format("material \"{}\": {} has no parameter \"{}\"", material.name, material.effect, name));
        }
    }

    bound = {.material = &material, .effect = &*effect, .values = effect->defaults};
    for (const Parameter& parameter : effect->parameters) {
        const auto given = material.parameters.find(parameter.name);
        set(bound, parameter, given != material.parameters.end() ? &given->second : nullptr);
    }
    bound.picture = effect->program->picture(bound.values.data());
    bound.render_state = material.state;
    // An opaque effect that its parameters have made glass has to wait for what lies behind it.
    const bool left_opaque = effect->state.queue == queues::opaque && material.state.queue == queues::opaque;
    if (left_opaque && bound.picture.source == PictureRequest::Source::Grab) bound.render_state.queue = queues::glass;
    return bound;
}

void Materials::set(BoundMaterial& bound, const Parameter& parameter, const ParameterValue* given) {
    switch (parameter.kind) {
        case ParameterKind::Texture:
        case ParameterKind::DataTexture: {
            const auto* texture = expect<TextureRef>(given, bound, parameter);
            if (texture == nullptr || !*texture) return;
            if (std::holds_alternative<RenderTexture>((*texture)->source)) bound.render_textures.push_back(*texture);
            return write(bound, parameter, Texture{&assets_.texture(*texture, encoding_of(parameter))});
        }
        case ParameterKind::Cubemap: {
            const auto* own = expect<CubemapRef>(given, bound, parameter);
            const CubemapRef& cubemap = own != nullptr && *own ? *own : lighting_.environment.sky;
            if (cubemap && std::holds_alternative<Probe>(cubemap->source)) bound.probes.push_back(cubemap);
            if (parameter.lights_surface) return write(bound, parameter, Cubemap{&light_from(cubemap)});
            return write(bound, parameter, Cubemap{cubemap ? &cube(cubemap) : &background_});
        }
        case ParameterKind::Label: {
            const auto* name = expect<std::string>(given, bound, parameter);
            if (name != nullptr)
                write(bound, parameter, Label{labels_.try_emplace(*name, labels_.size() + 1).first->second});
            return;
        }
        default: {
            if (const auto* numbers = expect<dvec4>(given, bound, parameter))
                return set_numbers(bound, parameter, *numbers);
            if (parameter.kind == ParameterKind::OptionalVector3) return;
            const bool black = parameter.black_without_texture && !bound.material->parameters.contains("texture");
            set_numbers(bound, parameter, black ? dvec4(0, 0, 0, 1) : parameter.default_value);
        }
    }
}

void Materials::set_numbers(BoundMaterial& bound, const Parameter& parameter, const dvec4& numbers) const {
    switch (parameter.kind) {
        case ParameterKind::Flag: return write(bound, parameter, numbers.x != 0);
        case ParameterKind::Number: return write(bound, parameter, static_cast<float>(numbers.x));
        case ParameterKind::Vector2: return write(bound, parameter, vec2(numbers));
        case ParameterKind::Vector3:
        case ParameterKind::Rgb: return write(bound, parameter, vec3(numbers));
        case ParameterKind::OptionalVector3: return write(bound, parameter, std::optional(vec3(numbers)));
        case ParameterKind::Vector4:
        case ParameterKind::Rgba: return write(bound, parameter, vec4(numbers));
        case ParameterKind::Direction: return write(bound, parameter, vec3(glm::normalize(dvec3(numbers))));
        case ParameterKind::Plane: {
            const dvec3 normal = glm::normalize(dvec3(numbers));
            return write(
                bound, parameter,
                Plane{normal, static_cast<float>(numbers.w), dvec4(normal, glm::dot(normal, origin_) - numbers.w)});
        }
        case ParameterKind::LightIndex:
            if (!(numbers.x >= 0 && numbers.x < static_cast<double>(lighting_.lights.size()))) {
                throw Error(fmt::format("material \"{}\": there is no light {}", bound.material->name, numbers.x));
            }
            [[fallthrough]];
        default: write(bound, parameter, static_cast<int>(numbers.x));
    }
}

const CubeTexels& Materials::light_from(const CubemapRef& cubemap) {
    CubeTexels& light = cubemap ? cube(cubemap) : surroundings_;
    light.ggx_table = &ggx_table();
    if (cubemap) light.prefiltered = assets_.prefiltered(cubemap);
    return light;
}

CubeTexels& Materials::cube(const CubemapRef& cubemap) {
    const auto [found, fresh] = cubes_.try_emplace(cubemap);
    CubeTexels& cube = found->second;
    if (!fresh) return cube;
    cube.faces = assets_.cube(cubemap);
    if (const auto* gradient = std::get_if<Gradient>(&cubemap->source)) {
        cube.zenith = gradient->zenith;
        cube.horizon = gradient->horizon;
        cube.ground = gradient->ground;
    }
    if (const auto& projection = cubemap->projection) {
        const Box box{projection->box.min - origin_, projection->box.max - origin_};
        const double slack = 1e-4 * glm::length(box.size()) + 1e-6 * glm::length(box.center());
        cube.room = {box.min, box.max, projection->center - origin_, static_cast<float>(slack)};
    }
    return cube;
}

}  // namespace tessera
