#include "render/framing.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/math/repeatable.hpp>

namespace tessera {
namespace {

constexpr double fill = 0.9;

dmat3 axes_along(const dvec3& forward, const Camera& camera, const Shot& shot) {
    if (!(glm::length(forward) > 0)) {
        throw Error(fmt::format(
            "at time {} the camera looks nowhere: its position equals look_at, or its direction is zero", shot.time));
    }
    return rotation_about({0, 1, 0}, shot.turn) *
           glm::transpose(dmat3(look_along(dvec3(0), forward, camera.up.at(shot.time))));
}

/// The outermost points of all the shots, each along its own camera's axes and from the pivot.
struct Outline {
    const Camera& camera;
    std::span<const Shot> shots;
    const std::function<const PosedScene&(double)>& scene_at;
    dvec3 pivot;

    /// The points that touch the two sides of a wedge which opens at `slope` from the eye, across (0) or up (1).
    [[nodiscard]] std::array<dvec3, 2> touching(int axis, double slope) const {
        std::array<std::optional<dvec3>, 2> best;
        for (const Shot& shot : shots) {
            const PosedScene& scene = scene_at(shot.time);
            const dmat3 axes = axes_along(camera.direction.at(shot.time), camera, shot);
            for (int side = 0; side < 2 && !scene.bounds.empty(); ++side) {
                dvec3 outward(0, 0, slope);
                outward[axis] = side == 0 ? -1 : 1;
                const dvec3 point = (scene.farthest_along(axes * outward) - pivot) * axes;
                if (!best[side] || glm::dot(point, outward) > glm::dot(*best[side], outward)) best[side] = point;
            }
        }
        return {*best[0], *best[1]};
    }
};

/// Where the two sides of the wedge meet: the place along `axis`, and the distance back.
dvec2 apex(const std::array<dvec3, 2>& points, int axis, double slope) {
    const auto& [low, high] = points;
    return {(low[axis] + high[axis] + slope * (high.z - low.z)) / 2,
            (low.z + high.z + (high[axis] - low[axis]) / slope) / 2};
}

}  // namespace

Framing fit_framing(const Camera& camera, ivec2 size, std::span<const Shot> shots,
                    const std::function<const PosedScene&(double)>& scene_at) {
    Box bounds;
    double fov = 180;
    for (const Shot& shot : shots) {
        bounds.add(scene_at(shot.time).bounds);
        fov = std::min(fov, camera.fov.at(shot.time));
    }
    if (bounds.empty()) return {};
    const double diameter = glm::length(bounds.size());
    if (!(diameter > 0)) return {.pivot = bounds.center()};
    const Outline outline{camera, shots, scene_at, bounds.center()};

    if (camera.ortho_height) {
        const auto middle = [&](int axis) {
            const auto [low, high] = outline.touching(axis, 0);
            return (low[axis] + high[axis]) / 2;
        };
        return {outline.pivot, {middle(0), middle(1), diameter}};
    }

    const dvec2 slopes = fill * repeatable::tan_degrees(fov / 2) * dvec2(static_cast<double>(size.x) / size.y, 1);
    std::array points = {outline.touching(0, slopes.x), outline.touching(1, slopes.y)};
    std::array apexes = {apex(points[0], 0, slopes.x), apex(points[1], 1, slopes.y)};
    // Something thin that points at the camera would otherwise touch the eye.
    const double back = std::max({apexes[0].y, apexes[1].y, std::max(points[0][0].z, points[1][0].z) + diameter / 100});

    // Along the axis with room to spare, narrow the wedge until it touches the scene on both sides.
    for (int axis = 0; axis < 2; ++axis) {
        for (int step = 0; step < 8 && std::abs(apexes[axis].y - back) > diameter * 1e-3; ++step) {
            const auto [low, high] = points[axis];
            const double slope = std::max((high[axis] - low[axis]) / (2 * back - low.z - high.z), 1e-9);
            points[axis] = outline.touching(axis, slope);
            apexes[axis] = apex(points[axis], axis, slope);
        }
    }
    return {outline.pivot, {apexes[0].x, apexes[1].x, back}};
}

PlacedCamera place_camera(const Camera& camera, ivec2 size, const Shot& shot, const PosedScene& scene,
                          const std::optional<Framing>& framing) {
    const auto now = [&](const std::optional<Track<double>>& track) {
        return track ? std::optional(track->at(shot.time)) : std::nullopt;
    };
    PlacedCamera placed{.fov = camera.fov.at(shot.time),
                        .ortho_height = now(camera.ortho_height),
                        .near = now(camera.near),
                        .far = now(camera.far)};
    if (camera.position) {
        const dvec3 position = camera.position->at(shot.time);
        const dvec3 forward = camera.look_at.at(shot.time) - position;
        placed.axes = axes_along(forward, camera, shot);
        placed.eye = position + (forward - rotation_about({0, 1, 0}, shot.turn) * forward);
        placed.focus_distance = glm::length(forward);
    } else {
        const Framing fitted =
            framing ? *framing
                    : fit_framing(camera, size, {&shot, 1}, [&](double) -> const PosedScene& { return scene; });
        placed.axes = axes_along(camera.direction.at(shot.time), camera, shot);
        placed.eye = fitted.pivot + placed.axes * fitted.offset;
        placed.focus_distance = glm::length(fitted.offset);
    }
    return placed;
}

}  // namespace tessera
