#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "render/draw_list.hpp"
#include "render/viewpoint.hpp"
#include "render/workshop.hpp"

// The pictures that effects ask for within a view, cut down to the pixels that are read.

namespace tessera {

/// Where a unit shows within `region`, and what it reads of its picture there.
struct PictureUse {
    Rect shown;
    Rect read;
};

[[nodiscard]] PictureUse picture_use(const DrawUnit& unit, const Viewpoint& viewpoint, const Rect& region);

/// The plane of a mirror, turned to face the eye. There is none if nothing of the mirror can show.
[[nodiscard]] std::optional<dvec4> mirror_plane(const DrawUnit& unit, const Viewpoint& viewpoint);

/// A picture with its memory.
struct Canvas {
    Picture picture;
    Output output;

    Canvas() = default;
    Canvas(const Rect& region, bool unbounded, Texel* texels, float* depths);
};

/// Whether a grab may be overwritten once its readers are drawn.
enum class GrabMemory : std::uint8_t { Shared, Kept };

/// The grabs of one view.
class GrabPlan {
public:
    /// A grab may read pixels outside `wanted`, which then have to be drawn too. `units` are in the order of drawing.
    GrabPlan(std::span<const DrawUnit* const> units, const Viewpoint& viewpoint, const Rect& wanted, bool unbounded,
             GrabMemory memory, Scratch& scratch);

    /// All that has to be drawn.
    [[nodiscard]] const Rect& region() const { return region_; }

    struct Step {
        Canvas canvas;
        Rect readers;
        bool with_depth = false;
        std::size_t first_user = 0;  ///< It is taken just before this unit.
    };

    /// The grab that a unit reads, if it reads one. Its region is empty if no pixel of it is needed.
    [[nodiscard]] const Step* of_unit(std::size_t index) const {
        return index < of_unit_.size() ? of_unit_[index] : nullptr;
    }

private:
    void find_regions(std::span<const DrawUnit* const> units, const Viewpoint& viewpoint);
    void find_memory(std::span<const DrawUnit* const> units, bool unbounded, GrabMemory memory, Scratch& scratch);

    Rect region_;
    std::deque<Step> steps_;
    std::vector<Step*> of_unit_;
};

}  // namespace tessera
