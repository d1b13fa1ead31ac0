#pragma once

#include <tessera/scene/model.hpp>

namespace tessera {

/// A jointed mannequin that stands from y = −0.5 to 0.5 and faces +Z. Every pose keeps its lowest point at −0.5.
[[nodiscard]] Model make_figure(const MaterialRef& body, const MaterialRef& joints);

}  // namespace tessera
