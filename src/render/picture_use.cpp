#include "render/picture_use.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <tessera/base/limits.hpp>

namespace tessera {
namespace {

/// Worth asking only of a mesh as small as a pane.
bool all_culled(const Piece& piece, Cull cull, const Viewpoint& viewpoint) {
    const MeshData& mesh = piece.mesh->data();
    if (cull == Cull::None || mesh.indices.size() > 64) return false;
    const glm::dmat4x3 transform(piece.placement.world_from_local);
    for (std::size_t first = 0; first < 3 * piece.mesh->triangle_count(); first += 3) {
        const auto corner = [&](int which) {
            return transform * dvec4(mesh.positions[mesh.indices[first + which]], 1);
        };
        const dvec3 normal =
            glm::cross(corner(1) - corner(0), corner(2) - corner(0)) * static_cast<double>(piece.placement.handedness);
        if (viewpoint.is_above(dvec4(normal, -glm::dot(normal, corner(0)))) == (cull == Cull::Back)) return false;
    }
    return true;
}

/// Whether it rises from the plane, with a vertex at most `slack` above it. The boxes spare most of the search.
bool touches_plane(const Piece& piece, const dvec4& plane, double slack) {
    const auto reaches = [&](const Box& box, const dvec4& floor) { return box.highest_above(-floor) > -slack; };
    if (piece.bounds.empty() || piece.bounds.highest_above(plane) <= slack || !reaches(piece.bounds, plane))
        return false;
    const Mesh& mesh = *piece.mesh;
    const dvec4 local = plane * dmat4(glm::dmat4x3(piece.placement.world_from_local));
    const auto is_low = [&](std::uint32_t vertex) {
        return glm::dot(local, dvec4(mesh.data().positions[vertex], 1)) < slack;
    };
    const std::vector<Box>& boxes = mesh.cluster_bounds();
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (reaches(boxes[index], local) && std::ranges::any_of(mesh.clusters()[index].vertices, is_low)) return true;
    }
    return boxes.empty();
}

ScreenExtent extent_of(const Piece& piece, const Viewpoint& viewpoint) {
    return screen_extent(viewpoint, piece.mesh->bounds(), dmat4(glm::dmat4x3(piece.placement.world_from_local)));
}

/// The most pixels by which a point of the picture moves with a step in the world:
/// (x + dx) / (w + dw) − x / w = (dx − dw · x / w) / (w + dw), where |x / w| ≤ 1.
double pixels_of_step(double step, double nearest_w, const Viewpoint& viewpoint) {
    const dmat4 rows = glm::transpose(viewpoint.clip_from_world());
    const auto change = [&](int row) { return step * glm::length(dvec3(rows[row])); };
    if (!(nearest_w > change(3))) return limits::image_side;
    const dvec2 pixels = (dvec2(change(0), change(1)) + change(3)) * dvec2(viewpoint.size) / 2.0;
    return std::max(pixels.x, pixels.y) / (nearest_w - change(3));
}

/// The lookups in the last level, and the filters that made it, span less than four of its texels.
double blur_reach(const PictureRequest& request, ivec2 size) {
    return request.blur > 0 ? 4 << (levels_for(request, size) - 1) : 0;
}

}  // namespace

double reach_of(const Piece& piece, const PictureRequest& request, const Viewpoint& viewpoint) {
    const double nearest_w = extent_of(piece, viewpoint).nearest_w;
    const double reach = std::abs(request.reach) + std::abs(request.reach_over_w) / nearest_w;
    if (request.reach_in_mesh == 0) return reach;
    const mat4x3& axes = piece.placement.world_from_local;
    const double scale = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return reach + pixels_of_step(std::abs(request.reach_in_mesh) * scale, nearest_w, viewpoint);
}

int levels_for(const PictureRequest& request, ivec2 size) {
    if (!(request.blur > 0)) return 1;
    const double texels = std::min(request.blur, 1.0F) * static_cast<double>(size.y) / Picture::level_deviation;
    const auto bits = [](int number) { return static_cast<int>(std::bit_width(static_cast<unsigned>(number))); };
    return std::min(bits(static_cast<int>(texels) + 1) + 1, bits(std::max(size.y, 2)));
}

Rect within_reach(const Rect& centers, double reach, ivec2 size) {
    return centers.grown(reach < limits::image_side ? static_cast<int>(reach) + 2 : limits::image_side)
        .clipped({ivec2(0), size});
}

PictureUse picture_use(const DrawUnit& unit, const PictureRequest& request, const Viewpoint& viewpoint,
                       const Rect& region) {
    const double blur = blur_reach(request, viewpoint.size);
    if (unit.instance == nullptr || !unit.stays_in_place()) {
        const bool is_known = request.reach_over_w == 0 && request.reach_in_mesh == 0;
        return {region, within_reach(region, is_known ? std::abs(request.reach) + blur : HUGE_VAL, viewpoint.size)};
    }
    PictureUse use;
    for (const Piece& piece : unit.pieces) {
        const Rect shown = extent_of(piece, viewpoint).pixels.clipped(region);
        if (shown.empty()) continue;
        use.shown = use.shown.joined(shown);
        use.read = use.read.joined(within_reach(shown, reach_of(piece, request, viewpoint) + blur, viewpoint.size));
    }
    return use;
}

std::optional<dvec4> mirror_plane(const DrawUnit& unit, const Viewpoint& viewpoint) {
    if (std::ranges::all_of(unit.pieces,
                            [&](const Piece& piece) { return all_culled(piece, unit.state().cull, viewpoint); }))
        return {};
    const dmat4& transform = unit.instance->world_from_model;
    const dvec3 normal = normal_matrix(dmat3(transform)) * unit.instance->owner->object->model->mirror_normal;
    if (!(glm::length(normal) > 0)) return {};
    const dvec4 plane = dvec4(normal, -glm::dot(normal, dvec3(transform[3]))) / glm::length(normal);
    return viewpoint.is_above(plane) ? plane : -plane;
}

std::optional<Picture::Contact> mirror_contact(const Viewpoint& mirrored, const Instance& mirror,
                                               std::span<const Instance> instances) {
    const dvec4& plane = mirrored.mirror_plane;
    const auto touches = [&](const Piece& piece) { return touches_plane(piece, plane, 1e-3 * mirrored.reach); };
    const auto has_contact = [&](const Instance& one) {
        return &one != &mirror && std::ranges::any_of(one.pieces, touches);
    };
    if (std::ranges::none_of(instances, has_contact)) return {};

    const dvec2 half = dvec2(mirrored.size) / 2.0;
    const dmat4 pixel_from_world =
        Pose{.position = {half, 0}, .scale = {half.x, -half.y, 1}}.matrix() * mirrored.clip_from_world_as_drawn();
    const double pixels_per_unit = std::abs(mirrored.clip_from_eye[1][1]) * half.y;
    const dvec4 normal = pixel_from_world * dvec4(dvec3(plane), 0) / pixels_per_unit;
    return Picture::Contact{plane * glm::inverse(pixel_from_world) * pixels_per_unit, {normal.x, normal.y, normal.w}};
}

}  // namespace tessera
