#pragma once

#include <tessera/shader/state.hpp>
#include <tessera/shader/uniforms.hpp>
#include <tessera/shader/vectors.hpp>

namespace tessera::inline TESSERA_ISA {

/// The uniforms of one draw, which both stages receive.
struct Draw {
    const View& view;
    const Placement& placement;
    const RenderState& state;
    const Picture* picture;  ///< What the effect's `picture()` asked for. Null where there is none to be had.
    const Texture* inputs = nullptr;
    int light = -1;  ///< In a pass for each light: its index in `view.lights`.

    /// What the request's reaches come to, in pixels. The picture may end that far from the fragment.
    float picture_reach = PictureRequest{}.reach;

    /// In a post effect of several passes: the nth input of this one.
    [[nodiscard]] const Texture& input(int index) const { return inputs[index]; }

    [[nodiscard]] TESSERA_INLINE Vec3 to_world(const Vec3& position) const {
        return transform_point(placement.world_from_local, position);
    }

    /// A unit vector that stays at right angles to the surface under any scale.
    [[nodiscard]] TESSERA_INLINE Vec3 normal_to_world(const Vec3& normal) const {
        return normalize(placement.normal_world_from_local * normal);
    }

    /// A unit vector along the surface, and the side of the bitangent.
    [[nodiscard]] TESSERA_INLINE Vec4 tangent_to_world(const Vec4& tangent) const {
        const mat4x3& m = placement.world_from_local;
        return {normalize(mat3(m[0], m[1], m[2]) * tangent.xyz()), tangent.w * placement.handedness};
    }

    /// The unit vector V.
    [[nodiscard]] TESSERA_INLINE Vec3 to_eye(const Vec3& position_world) const {
        return view.orthographic ? Vec3(view.backward) : normalize(view.eye - position_world);
    }

    /// Whether the eye sees the side of a plane that its normal points to.
    [[nodiscard]] bool eye_is_above(const vec4& plane) const {
        return glm::dot(plane, view.orthographic ? vec4(view.backward, 0) : vec4(view.eye, 1)) > 0;
    }

    [[nodiscard]] TESSERA_INLINE Vec4 to_clip(const Vec3& position_world) const {
        return view.clip_from_world * Vec4(position_world, 1);
    }
};

}  // namespace tessera::inline TESSERA_ISA
