#pragma once

#include <string_view>

#include <tessera/scene/scene.hpp>
#include <tessera/shader/effect.hpp>

// The peer draws what the benchmark's scenes use. It refuses the rest by name, so that it never times less work.

namespace tessera::peer {

void refuse_if(bool used, std::string_view feature);

void require_support(const Scene& scene);
void require_support(const Material& material, const Effect& effect);

}  // namespace tessera::peer
