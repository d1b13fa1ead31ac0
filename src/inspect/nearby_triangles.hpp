#pragma once

#include <vector>

#include <tessera/raster/pass.hpp>

namespace tessera {

/// For each draw of a pass, the indices of the triangles that may reach its region, ascending.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> nearby_triangles(const Pass& pass);

}  // namespace tessera
