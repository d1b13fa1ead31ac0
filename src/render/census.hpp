#pragma once

#include <mutex>

#include <tessera/render/renderer.hpp>

#include "render/draw_list.hpp"

namespace tessera {

/// Lists the pixels of each object in each material, as a pass is drawn.
class Census final : public Witness {
public:
    /// `units` gives the unit of each of the pass's draws.
    Census(const Pass& pass, std::span<const DrawUnit* const> units);

    void saw(std::size_t draw, ivec2 corner, std::uint32_t pixels) override;

    /// Those that show anywhere.
    [[nodiscard]] std::vector<VisibleSurface> take_surfaces();

private:
    Rect region_;
    int width_;
    std::vector<std::size_t> surface_of_draw_;
    std::vector<VisibleSurface> surfaces_;
    std::mutex mutex_;
};

}  // namespace tessera
