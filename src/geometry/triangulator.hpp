#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tessera/math/vector.hpp>

namespace tessera {

/// Twice the area times the unit normal, for a polygon that may be concave or bent.
[[nodiscard]] dvec3 polygon_normal(std::span<const vec3> positions, std::span<const std::uint32_t> polygon);

/// Cuts polygons into triangles that keep their winding. A polygon may be concave, and may reach holes along doubled
/// sides. One that crosses itself still gives n − 2 triangles.
class Triangulator {
public:
    /// Three places in `polygon` for each triangle, valid until the next call. Time grows as n log n: a polygon so
    /// tangled that it would not throws `Error`.
    std::span<const std::uint32_t> cut(std::span<const vec3> positions, std::span<const std::uint32_t> polygon);

private:
    std::vector<dvec2> outline_;
    std::vector<std::uint32_t> corners_;
};

}  // namespace tessera
