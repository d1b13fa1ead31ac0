#include "formats/scene/cameras.hpp"

#include <fmt/core.h>

#include "formats/scene/keys.hpp"
#include "formats/scene/names.hpp"

namespace tessera::scene_format {
namespace {

const Keys<Camera>& camera_keys() {
    static const Keys<Camera> keys = {
        {"position", &Camera::position, point(), "The eye. Without it, the camera frames the whole scene"},
        {"look_at", &Camera::look_at, point(), "The point in the middle of the picture"},
        {"up", &Camera::up, direction(), "The way that is up in the picture"},
        {"direction", &Camera::direction, direction(), "The way a framing camera looks"},
        {"fov", &Camera::fov, number(0.0001, 179.9), "Vertical field of view in degrees"},
        {"ortho_height", &Camera::ortho_height, positive(), "Makes the view orthographic, this many units tall"},
        {"near", &Camera::near, number(), "Clips what is nearer than this"},
        {"far", &Camera::far, positive(), "Clips what is farther than this"},
    };
    return keys;
}

constexpr std::string_view mount_key = "from_model";

/// The times between which both tracks are linear.
template <class Field>
std::vector<double> key_times(const Track<Field>& first, const Track<Field>& second) {
    std::vector<double> times;
    for (const Track<Field>* track : {&first, &second}) {
        for (const auto& key : track->keys) times.push_back(key.time);
    }
    return times;
}

void check_eye(const Camera& camera, const Value& table) {
    for (const double time : key_times(*camera.position, camera.look_at)) {
        const dvec3 sight = camera.look_at.at(time) - camera.position->at(time);
        if (glm::dot(sight, sight) > 0) continue;
        table.nearest_to({"keyframes", "position"})
            .fail(fmt::format("the camera's position equals its look_at{}, so it looks nowhere: move one of them",
                              table.find("keyframes") != nullptr ? fmt::format(" at time {}", time) : ""));
    }
}

void check_clipping(const Camera& camera, const Value& table) {
    const Value& place = table.nearest_to({"near", "keyframes"});
    for (const double time : key_times(*camera.near, camera.far.value_or(*camera.near))) {
        const double near = camera.near->at(time);
        if (!camera.ortho_height && near < smallest) {
            place.fail(
                fmt::format("near must be above 0 in a perspective view, not {}; leave it out to clip nothing", near));
        }
        if (camera.far && near >= camera.far->at(time)) {
            place.fail(fmt::format("near ({}) must be less than far ({})", near, camera.far->at(time)));
        }
    }
}

}  // namespace

Form camera_form() { return camera_keys().form(); }

Camera read_camera(const Value& table) {
    Camera camera = camera_keys().read(table);
    if (camera.position) check_eye(camera, table);
    if (camera.near) check_clipping(camera, table);
    return camera;
}

Form main_camera_form() {
    Form form = camera_form();
    form.keys.push_back({mount_key, name_or_number(), "Look through a model's camera, in place of all the other keys"});
    return form;
}

Camera read_main_camera(const Value& table, std::span<const Object> objects) {
    Camera camera = read_camera(table);
    if (const Value* wanted = table.find(mount_key)) {
        std::vector<std::string_view> names;
        std::vector<CameraMount> mounts;
        for (std::size_t object = 0; object < objects.size(); ++object) {
            const std::vector<ModelCamera>& cameras = objects[object].model->cameras;
            for (std::size_t index = 0; index < cameras.size() && !objects[object].instances.empty(); ++index) {
                names.push_back(cameras[index].name);
                mounts.push_back({object, index});
            }
        }
        camera.mount = mounts[pick(*wanted, names, "camera in the scene's models")];
    }
    return camera;
}

}  // namespace tessera::scene_format
