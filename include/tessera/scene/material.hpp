#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>

#include <tessera/scene/texture.hpp>
#include <tessera/shader/state.hpp>

namespace tessera {

/// Every numeric kind of parameter is a `dvec4` with the unused components ignored, like `Parameter::default_value`.
/// A `Label` is a string.
using ParameterValue = std::variant<dvec4, std::string, TextureRef, CubemapRef>;

struct Material {
    std::string name;
    std::string effect;
    std::map<std::string, ParameterValue, std::less<>> parameters;  ///< Those that differ from the effect's defaults.
    RenderState state;                                              ///< Whole, with the effect's defaults applied.
};

using MaterialRef = std::shared_ptr<const Material>;

}  // namespace tessera
