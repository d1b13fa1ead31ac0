#pragma once

#include <cstdint>
#include <vector>

#include <tessera/math/vector.hpp>

namespace tessera {

/// The value is the number of indices that one primitive takes.
enum class Topology : std::uint8_t { Points = 1, Lines = 2, Triangles = 3 };

/// Indexed vertices. Each attribute but `positions` is either empty or as long as `positions`.
struct MeshData {
    std::vector<vec3> positions;
    std::vector<vec3> normals;   ///< Shaders read +Z where there are none.
    std::vector<vec4> tangents;  ///< `w` is ±1, the side of the bitangent. Shaders read +X where there are none.
    std::vector<vec2> uvs;
    std::vector<vec2> second_uvs;
    std::vector<vec4> colors;            ///< Linear. Shaders read white where there are none.
    std::vector<std::uint32_t> indices;  ///< Triangles are counter-clockwise from the front.
    Topology topology = Topology::Triangles;
};

}  // namespace tessera
