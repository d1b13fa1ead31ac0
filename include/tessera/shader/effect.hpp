#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tessera/shader/parameters.hpp>
#include <tessera/shader/state.hpp>

namespace tessera {

struct Program;

/// An effect with its type erased: what scenes need in order to use it, and the code that runs it.
struct Effect {
    std::string_view name;
    std::string_view summary;
    std::vector<Parameter> parameters;
    RenderState state;                 ///< A material may override any of it.
    std::vector<std::byte> defaults;   ///< The bytes of the effect's struct as constructed.
    const Program* program = nullptr;  ///< Built for one instruction set.

    [[nodiscard]] const Parameter* find_parameter(std::string_view parameter_name) const {
        for (const Parameter& parameter : parameters) {
            if (parameter.name == parameter_name) return &parameter;
        }
        return nullptr;
    }
};

}  // namespace tessera
