#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/math/repeatable.hpp>

#include "formats/cameras/readers.hpp"
#include "formats/text.hpp"

namespace tessera {

void CalibratedView::apply_to(Scene& scene, bool keep_size) const {
    if (size && !keep_size) scene.image.size = *size;
    const dvec2 pixels(scene.image.size);
    Camera& camera = scene.camera;
    camera.stand_at(pose);
    if (intrinsics) {
        const dvec2 scale = size ? pixels / dvec2(*size) : dvec2(1);
        camera.intrinsics = Intrinsics{intrinsics->focal * scale, (intrinsics->principal + 0.5) * scale - 0.5};
    } else if (horizontal_fov) {
        const dvec2 own = size ? dvec2(*size) : pixels;
        camera.intrinsics = intrinsics_from_corner(focal_length(own.x, *horizontal_fov) * (pixels / own), pixels / 2.0);
    }
    if (camera.intrinsics) camera.ortho_height.reset();
}

double focal_length(double pixels, double field_of_view) {
    return pixels / 2 * repeatable::cos(field_of_view / 2) / repeatable::sin(field_of_view / 2);
}

Intrinsics intrinsics_from_corner(const dvec2& focal, const dvec2& principal) {
    const Intrinsics intrinsics{focal, principal - 0.5};
    intrinsics.check();
    return intrinsics;
}

ivec2 picture_size(double width, double height) {
    if (!(std::min(width, height) >= 1 && std::max(width, height) <= limits::image_side) || std::isnan(height)) {
        throw Error(
            fmt::format("the picture is {}x{}, and each side must be from 1 to {}", width, height, limits::image_side));
    }
    return {std::lround(width), std::lround(height)};
}

void require_pinhole(std::string_view model) {
    constexpr std::string_view known[] = {"SIMPLE_PINHOLE", "PINHOLE", "SIMPLE_RADIAL",
                                          "RADIAL",         "OPENCV",  "FULL_OPENCV"};
    if (std::ranges::count(known, model) == 0)
        throw Error(fmt::format("the camera model {:?} is no pinhole: undistort the dataset first", model));
}

void note_distortion(const std::filesystem::path& path, LoadLog& log) {
    log.notes.push_back(path.string() +
                        ": lens distortion is not drawn, so the pictures match the undistorted photographs");
}

std::vector<CalibratedView> read_camera_file(const std::filesystem::path& path, LoadLog& log) {
    const std::string extension = lower_case(path.extension().string());
    const bool is_folder = std::filesystem::is_directory(path);
    if (!is_folder && extension != ".json" && extension != ".txt" && extension != ".bin")
        throw Error(
            fmt::format("{}: give a NeRF transforms.json, or the folder of a COLMAP text model", path.string()));
    std::vector<CalibratedView> views = !is_folder && extension == ".json"
                                            ? read_nerf_cameras(path, log)
                                            : read_colmap_cameras(is_folder ? path : path.parent_path(), log);
    if (views.empty() || views.size() > limits::frames) {
        throw Error(fmt::format("{}: there are {} cameras, and there must be from 1 to {}", path.string(), views.size(),
                                limits::frames));
    }
    return views;
}

}  // namespace tessera
