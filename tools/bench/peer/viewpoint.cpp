#include "viewpoint.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <tessera/math/transform.hpp>

namespace tessera::peer {

Viewpoint::Viewpoint(const Camera& camera, ivec2 size)
    : size(size),
      eye(camera.position->at(0)),
      clip_from_world(glm::scale(dmat4(1), {1, -1, 1}) *
                      glm::perspective(glm::radians(camera.fov.at(0)), 1.0 * size.x / size.y, camera.near->at(0),
                                       camera.far->at(0)) *
                      glm::lookAt(eye, camera.look_at.at(0), camera.up.at(0))) {}

Viewpoint Viewpoint::mirrored_in(const dvec4& plane) const {
    Viewpoint mirrored = *this;
    mirrored.eye = reflection_in(plane) * dvec4(eye, 1);
    mirrored.clip_from_world *= reflection_in(plane);
    mirrored.mirror_plane = plane;
    return mirrored;
}

std::vector<dvec4> Viewpoint::frustum(const Rect& region) const {
    const dmat4 rows = glm::transpose(clip_from_world);
    const dvec3 low(dvec2(region.min) / dvec2(size) * 2.0 - 1.0, -1);
    const dvec3 high(dvec2(region.max) / dvec2(size) * 2.0 - 1.0, 1);
    std::vector<dvec4> planes;
    for (int axis = 0; axis < 3; ++axis) {
        planes.push_back(rows[axis] - low[axis] * rows[3]);
        planes.push_back(high[axis] * rows[3] - rows[axis]);
    }
    if (mirror_plane) planes.push_back(*mirror_plane);
    return planes;
}

Viewpoint::Footprint Viewpoint::footprint(const Box& box, const dmat4& transform) const {
    const dmat4 clip_from_mesh = clip_from_world * transform;
    Box extent;  // Of x / w, y / w and w, over the part of the box that is beyond the near plane.
    const auto include = [&](const dvec4& point) { extent.add(dvec3(dvec2(point) / point.w, point.w)); };
    for (unsigned index = 0; index < 8; ++index) {
        const dvec4 corner = clip_from_mesh * dvec4(box.corner(index), 1);
        const double inside = corner.z + corner.w;
        if (inside < 0) continue;
        include(corner);
        for (const unsigned edge : {1U, 2U, 4U}) {
            const dvec4 other = clip_from_mesh * dvec4(box.corner(index ^ edge), 1);
            const double outside = other.z + other.w;
            if (outside < 0) include(glm::mix(corner, other, inside / (inside - outside)));
        }
    }
    if (extent.empty()) return {};
    const auto in_pixels = [&](const dvec2& point) { return (glm::clamp(point, -1.0, 1.0) + 1.0) / 2.0 * dvec2(size); };
    const Rect pixels{ivec2(glm::floor(in_pixels(extent.min))), ivec2(glm::ceil(in_pixels(extent.max)))};
    return {pixels.grown(1).clipped(whole()), extent.min.z};
}

void Viewpoint::use(GLuint program) const {
    // A ray has the clip coordinates x, y and w = 1, whatever its z.
    const dmat4 rows = glm::transpose(clip_from_world);
    const mat3 ray_from_clip = glm::inverse(glm::transpose(dmat3(rows[0], rows[1], rows[3])));
    glUseProgram(program);
    glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(mat4(clip_from_world)));
    glUniformMatrix3fv(1, 1, GL_FALSE, glm::value_ptr(ray_from_clip));
    glUniform4fv(2, 1, glm::value_ptr(vec4(mirror_plane.value_or(dvec4(0)))));
    glUniform3fv(3, 1, glm::value_ptr(vec3(eye)));
    glUniform2fv(4, 1, glm::value_ptr(1.0F / vec2(size)));
}

}  // namespace tessera::peer
