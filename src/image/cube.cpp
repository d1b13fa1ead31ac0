#include <algorithm>
#include <cmath>

#include <tbb/parallel_for.h>

#include <tessera/base/limits.hpp>
#include <tessera/image/cube.hpp>
#include <tessera/math/repeatable.hpp>

namespace tessera {
namespace {

vec4 sample_panorama(const LinearImage& panorama, const dvec3& direction) {
    const double longitude = repeatable::atan2(direction.x, -direction.z);
    const double from_zenith = repeatable::atan2(glm::length(dvec2(direction.x, direction.z)), direction.y);
    const dvec2 place =
        dvec2(0.5 + longitude / (2 * repeatable::pi), from_zenith / repeatable::pi) * dvec2(panorama.size()) - 0.5;
    const ivec2 corner(glm::floor(place));
    const vec2 weight(place - dvec2(corner));
    const auto row = [&](int y) {
        const int line = std::clamp(y, 0, panorama.height - 1);
        return glm::mix(panorama.at((corner.x + panorama.width) % panorama.width, line),
                        panorama.at((corner.x + 1) % panorama.width, line), weight.x);
    };
    return glm::mix(row(corner.y), row(corner.y + 1), weight.y);
}

}  // namespace

CubePoint cube_point(const dvec3& direction) {
    const dvec3 size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
    const int face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
    const dvec2 on_face(glm::dot(direction, cube_faces[face].across), glm::dot(direction, cube_faces[face].down));
    return {face, on_face / (2 * size[axis]) + 0.5};
}

Texels cube_from_panorama(const LinearImage& panorama) {
    // At width / π, the widest texel of a face spans the angle of one texel of the panorama.
    const int side = std::clamp(static_cast<int>(panorama.width / repeatable::pi), 16, limits::cube_side);
    Texels cube(
        {.size = ivec2(side), .format = TexelFormat::Unbounded, .sampling = {.filter = Filter::Linear}, .cube = true});
    tbb::parallel_for(0, 6 * side, [&](int line) {
        const int face = line / side;
        const int y = line % side;
        for (int x = 0; x < side; ++x) {
            const dvec3 direction = cube_faces[face].direction((dvec2(x, y) + 0.5) / static_cast<double>(side));
            cube.row(y, 0, face)[x] = encode_texel(sample_panorama(panorama, direction), TexelFormat::Unbounded);
        }
    });
    cube.finish();
    return cube;
}

}  // namespace tessera
