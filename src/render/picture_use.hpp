#pragma once

#include <optional>

#include "render/draw_list.hpp"
#include "render/viewpoint.hpp"

// How much of a grab or a reflection a unit reads.

namespace tessera {

/// Where a unit shows within `region`, and what it reads of its picture there.
struct PictureUse {
    Rect shown;
    Rect read;
};

[[nodiscard]] PictureUse picture_use(const DrawUnit& unit, const PictureRequest& request, const Viewpoint& viewpoint,
                                     const Rect& region);

/// How many pixels from its own a piece that stays in place reads, before any blur.
[[nodiscard]] double reach_of(const Piece& piece, const PictureRequest& request, const Viewpoint& viewpoint);

/// The `Picture::levels` that the request's blur needs.
[[nodiscard]] int levels_for(const PictureRequest& request, ivec2 size);

/// The texels of a picture of `size` that lookups up to `reach` from `centers` touch.
[[nodiscard]] Rect within_reach(const Rect& centers, double reach, ivec2 size);

/// The plane of a mirror, turned to face the eye. There is none if nothing of the mirror can show.
[[nodiscard]] std::optional<dvec4> mirror_plane(const DrawUnit& unit, const Viewpoint& viewpoint);

/// What `clear_of_seam` needs of a mirrored viewpoint, or nothing if none of the other instances touches the mirror.
[[nodiscard]] std::optional<Picture::Contact> mirror_contact(const Viewpoint& mirrored, const Instance& mirror,
                                                             std::span<const Instance> instances);

}  // namespace tessera
