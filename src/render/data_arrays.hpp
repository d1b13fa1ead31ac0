#pragma once

#include <vector>

#include <tessera/raster/pass.hpp>
#include <tessera/render/data.hpp>

#include "render/frame.hpp"

namespace tessera {

/// Unpacks the tiles of a G-buffer into the caller's arrays, while they are still in the cache.
class DataArrays final : public TileSink {
public:
    /// The arrays cover `region`. If any wants normals or uvs, that is the G-buffer's attribute.
    DataArrays(const Frame& frame, const Rect& region, std::vector<DataOutput> outputs);

    void take(ivec2 corner, const Rect& area, const Block* blocks) const override;

private:
    [[nodiscard]] dvec3 position_at(ivec2 pixel, double distance) const;

    Rect region_;
    std::vector<DataOutput> outputs_;
    PlacedCamera camera_;
    ivec2 size_;
    ViewWindow window_;
};

}  // namespace tessera
