// The `transforms.json` of NeRF's synthetic scenes, instant-ngp and Nerfstudio.

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/math/repeatable.hpp>

#include "formats/cameras/readers.hpp"
#include "formats/json/json.hpp"

namespace tessera {
namespace {

using json::Json;

/// The matrix takes OpenGL's camera, which looks along −z with y up, to the world.
CameraPose pose_of_frame(const Json& rows) {
    if (rows.size() != 3 && rows.size() != 4) rows.fail("give three or four rows of four numbers");
    glm::dmat3x4 by_rows;
    for (int row = 0; row < 3; ++row) by_rows[row] = rows.at(row).vector(dvec4(0));
    const glm::dmat4x3 matrix = glm::transpose(by_rows);
    // Scaling a dataset often scales its cameras' axes too.
    const dmat3 axes = dmat3(matrix[0], -matrix[1], -matrix[2]) / glm::length(matrix[2]);
    try {
        return {checked_rotation(axes), matrix[3]};
    } catch (const Error& error) {
        rows.fail(error.what());
    }
}

/// A frame's own keys outrank the file's.
CalibratedView view_of_frame(const Json& frame, const Json& root, bool& distorted) {
    const auto key = [&](std::string_view name) { return frame[name] ? frame[name] : root[name]; };
    require_pinhole(key("is_fisheye").flag() ? "fisheye" : key("camera_model").text("PINHOLE"));
    for (const char* name : {"k1", "k2", "k3", "k4", "p1", "p2"}) distorted = distorted || key(name).number(0) != 0;

    CalibratedView view{.pose = pose_of_frame(frame["transform_matrix"])};
    if (key("w") || key("h") || key("fl_x")) view.size = picture_size(key("w").number(), key("h").number());
    if (const Json angle = key("camera_angle_x"); angle && !key("fl_x")) {
        if (!(angle.number() > 0 && angle.number() < repeatable::pi)) angle.fail("give radians, above 0 and below π");
        view.horizontal_fov = angle.number();
    }
    if (!view.size || !(view.horizontal_fov || key("fl_x"))) return view;

    const dvec2 middle = dvec2(*view.size) / 2.0;
    dvec2 focal(view.horizontal_fov ? focal_length(view.size->x, *view.horizontal_fov) : key("fl_x").number());
    if (key("camera_angle_y") && view.horizontal_fov)
        focal.y = focal_length(view.size->y, key("camera_angle_y").number());
    view.intrinsics = intrinsics_from_corner({focal.x, key("fl_y").number(focal.y)},
                                             {key("cx").number(middle.x), key("cy").number(middle.y)});
    return view;
}

}  // namespace

std::vector<CalibratedView> read_nerf_cameras(const std::filesystem::path& path, LoadLog& log) {
    log.files.push_back(path);
    const std::string text = read_file(path);
    try {
        const json::JsonDocument document(text);
        const Json root = document.root();
        std::vector<CalibratedView> views;
        bool distorted = false;
        for (const Json& frame : root["frames"].items()) views.push_back(view_of_frame(frame, root, distorted));
        if (distorted) note_distortion(path, log);
        return views;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace tessera
