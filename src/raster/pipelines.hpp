#pragma once

#include <tessera/raster/pass.hpp>
#include <tessera/shader/wide/isa.hpp>

namespace tessera::inline TESSERA_ISA {

/// The fast path.
[[nodiscard]] std::unique_ptr<Pipeline> make_tiled_pipeline(const Tuning& tuning);

/// The plain loop that defines what the fast path must draw.
[[nodiscard]] std::unique_ptr<Pipeline> make_reference_pipeline();

}  // namespace tessera::inline TESSERA_ISA
