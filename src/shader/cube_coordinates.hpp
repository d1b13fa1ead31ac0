#pragma once

#include <tessera/shader/vectors.hpp>

namespace tessera::inline TESSERA_ISA {

/// Where a direction meets a cube, by the table in image/cube.hpp.
struct CubeCoordinates {
    Int face;
    Vec2 on_face;    ///< From −1 to 1.
    Float nearness;  ///< One over the direction's length along the face's axis.

    TESSERA_INLINE static CubeCoordinates of(const Vec3& direction) {
        const Vec3 size = abs(direction);
        const Bool along_x = size.x >= size.y && size.x >= size.z;
        const Bool along_y = !along_x && size.y >= size.z;
        const Float major = select(along_x, direction.x, select(along_y, direction.y, direction.z));
        const Float signed_nearness = 1 / major;
        const Float nearness = abs(signed_nearness);
        const Float across = select(along_x, -direction.z, direction.x) * select(along_y, nearness, signed_nearness);
        const Float down = select(along_y, direction.z * signed_nearness, -direction.y * nearness);
        const Int axis = select(along_x, Int(0), select(along_y, Int(2), 4));
        return {select(major < 0, axis + 1, axis), clamp(Vec2(across, down), -1, 1), nearness};
    }
};

}  // namespace tessera::inline TESSERA_ISA
