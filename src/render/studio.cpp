#include "render/studio.hpp"

#include <algorithm>
#include <array>

#include <tessera/math/transform.hpp>

namespace tessera {
namespace {

/// Angles are degrees, for a camera that looks down at `usual_tilt`.
struct Softbox {
    double azimuth;  ///< From the camera, round to its right.
    double elevation;
    double radius;
    double intensity;
};

constexpr double usual_tilt = 20;

// Of a cube's two visible sides, one always faces left of the camera and the other right. So a key far to the left
// tells them apart at every angle, and the light from behind lifts the top clear of both.
constexpr std::array<Softbox, 3> softboxes = {{
    {.azimuth = -56, .elevation = 42, .radius = 22, .intensity = 0.50},
    {.azimuth = 50, .elevation = 5, .radius = 16, .intensity = 0.10},
    {.azimuth = 160, .elevation = 62, .radius = 20, .intensity = 0.36},
}};

constexpr Gradient walls{.zenith = dvec3(0.42), .horizon = dvec3(0.50), .ground = dvec3(0.14)};

}  // namespace

Lighting studio_lighting(const Scene& scene, const PlacedCamera& camera) {
    double own_light = 0;
    for (const Object& object : scene.objects) own_light = std::max(own_light, light_level(*object.model));
    const double dimmer = 1 - 0.7 * std::min(own_light, 1.0);

    const dvec3 mean = (walls.zenith + 2.0 * walls.horizon + walls.ground) / 4.0;
    Lighting lighting{.environment = {.ambient = mean}, .surroundings = walls};
    const dmat3 level = camera.axes * rotation_about({1, 0, 0}, usual_tilt);
    for (const Softbox& box : softboxes) {
        const dmat3 place = level * rotation_about({0, 1, 0}, box.azimuth) * rotation_about({1, 0, 0}, -box.elevation);
        lighting.lights.push_back(
            {.direction = -place[2], .intensity = box.intensity * dimmer, .angular_radius = box.radius});
    }
    return lighting;
}

}  // namespace tessera
