#include "render/data_arrays.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tessera {
namespace {

/// The rows of a block of the G-buffer.
enum GBufferRow : std::uint8_t { AttributeX, AttributeY, Distance, SurfaceId };

/// Loops over the 16 pixels of a block are vectorised.
struct BlockNormals {
    float x[16], y[16], z[16];

    explicit BlockNormals(const TileSink::Block& block) {
        for (int lane = 0; lane < 16; ++lane) {
            const float along = 1 - std::abs(block[AttributeX][lane]) - std::abs(block[AttributeY][lane]);
            const float fold = (std::abs(along) - along) / 2;  // Off the octahedron's lower half.
            const float across = block[AttributeX][lane] - std::copysign(fold, block[AttributeX][lane]);
            const float up = block[AttributeY][lane] - std::copysign(fold, block[AttributeY][lane]);
            const float scale = 1 / std::sqrt(across * across + up * up + along * along);
            x[lane] = across * scale;
            y[lane] = up * scale;
            z[lane] = along * scale;
        }
    }

    [[nodiscard]] vec3 operator()(int lane) const { return {x[lane], y[lane], z[lane]}; }
};

/// The part of a tile that goes into one array.
struct TilePart {
    ivec2 corner;
    Rect area;
    const TileSink::Block* blocks;
    Rect region;

    /// `reader_of(block, its top-left pixel)` gives a function from a lane to its value.
    template <class Value, class ReaderOf>
    void write(void* array, const ReaderOf& reader_of) const {
        const std::ptrdiff_t stride = region.size().x;
        const auto at = [&](int x, int y) {
            return static_cast<Value*>(array) + (y - region.min.y) * stride + (x - region.min.x);
        };
        for (int y = area.min.y; y < area.max.y; ++y)
            std::memset(static_cast<void*>(at(area.min.x, y)), 0, area.size().x * sizeof(Value));
        if (blocks == nullptr) return;

        for (int y = area.min.y & ~3; y < area.max.y; y += 4) {
            for (int x = area.min.x & ~3; x < area.max.x; x += 4) {
                const TileSink::Block& block = blocks[(y - corner.y) * 4 + (x - corner.x) / 4];
                int shown = 0;
                for (const float id : block[SurfaceId]) shown += id != 0 ? 1 : 0;
                if (shown == 0) continue;
                const auto value_of = reader_of(block, ivec2(x, y));
                if (shown == 16 && area.contains({x, y}) && area.contains({x + 3, y + 3})) {
                    Value* first = at(x, y);
#pragma GCC unroll 16
                    for (int lane = 0; lane < 16; ++lane) first[lane / 4 * stride + lane % 4] = Value(value_of(lane));
                    continue;
                }
                for (int lane = 0; lane < 16; ++lane) {
                    const ivec2 pixel(x + lane % 4, y + lane / 4);
                    if (block[SurfaceId][lane] != 0 && area.contains(pixel))
                        *at(pixel.x, pixel.y) = Value(value_of(lane));
                }
            }
        }
    }
};

}  // namespace

DataArrays::DataArrays(const Frame& frame, const Rect& region, std::vector<DataOutput> outputs)
    : region_(region),
      outputs_(std::move(outputs)),
      camera_(frame.camera),
      size_(frame.scene.image.size),
      window_(camera_.window(size_)) {}

void DataArrays::take(ivec2 corner, const Rect& area, const Block* blocks) const {
    const TilePart part{corner, area, blocks, region_};
    const auto row = [](GBufferRow which) {
        return
            [which](const Block& block, ivec2) { return [values = block[which]](int lane) { return values[lane]; }; };
    };
    const auto uvs = [](const Block& block, ivec2) {
        return [&block](int lane) { return vec2(block[AttributeX][lane], block[AttributeY][lane]); };
    };
    const auto normals = [](const Block& block, ivec2) { return BlockNormals(block); };
    const auto camera_normals = [this](const Block& block, ivec2) {
        const mat3 opencv_axes(camera_.axes[0], -camera_.axes[1], -camera_.axes[2]);
        return [opencv_axes, normal = BlockNormals(block)](int lane) { return normal(lane) * opencv_axes; };
    };
    const auto positions = [this](const Block& block, ivec2 first) {
        return [this, &block, first](int lane) {
            return position_at(first + ivec2(lane % 4, lane / 4), block[Distance][lane]);
        };
    };
    for (const auto& [kind, values] : outputs_) {
        switch (kind) {
            case DataKind::Depth: part.write<float>(values, row(Distance)); break;
            case DataKind::Id: part.write<std::int32_t>(values, row(SurfaceId)); break;
            case DataKind::Uv: part.write<vec2>(values, uvs); break;
            case DataKind::Normal: part.write<vec3>(values, normals); break;
            case DataKind::CameraNormal: part.write<vec3>(values, camera_normals); break;
            case DataKind::Position: part.write<vec3>(values, positions); break;
        }
    }
}

dvec3 DataArrays::position_at(ivec2 pixel, double distance) const {
    const dvec2 across = ((dvec2(pixel) + 0.5) / dvec2(size_) * 2.0 - 1.0) * dvec2(1, -1);
    const dvec2 aside = (window_.center + window_.half * across) * (camera_.ortho_height ? 1 : distance);
    return camera_.eye + camera_.axes * dvec3(aside, -distance);
}

}  // namespace tessera
