#pragma once

#include <tessera/formats/camera_file.hpp>

namespace tessera {

[[nodiscard]] std::vector<CalibratedView> read_nerf_cameras(const std::filesystem::path& path, LoadLog& log);
[[nodiscard]] std::vector<CalibratedView> read_colmap_cameras(const std::filesystem::path& folder, LoadLog& log);

// The rest is what both need. Each throws `Error`, without the place.

/// Both formats put the centre of the top-left pixel at (0.5, 0.5).
[[nodiscard]] Intrinsics intrinsics_from_corner(const dvec2& focal, const dvec2& principal);

/// In pixels, for a picture so many across that sees this angle, in radians.
[[nodiscard]] double focal_length(double pixels, double field_of_view);

[[nodiscard]] ivec2 picture_size(double width, double height);

/// Throws for the name of a COLMAP camera model that is no pinhole even without its distortion.
void require_pinhole(std::string_view model);

void note_distortion(const std::filesystem::path& path, LoadLog& log);

}  // namespace tessera
