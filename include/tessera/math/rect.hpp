#pragma once

#include <tessera/math/vector.hpp>

namespace tessera {

/// The pixels from `min` up to, and not including, `max`.
struct Rect {
    ivec2 min{0};
    ivec2 max{0};

    [[nodiscard]] ivec2 size() const { return max - min; }
    [[nodiscard]] bool empty() const { return max.x <= min.x || max.y <= min.y; }
    [[nodiscard]] bool contains(ivec2 pixel) const {
        return pixel.x >= min.x && pixel.y >= min.y && pixel.x < max.x && pixel.y < max.y;
    }
    [[nodiscard]] Rect clipped(const Rect& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    [[nodiscard]] Rect grown(int margin) const { return empty() ? *this : Rect{min - margin, max + margin}; }
    [[nodiscard]] Rect joined(const Rect& other) const {
        if (empty()) return other;
        return other.empty() ? *this : Rect{glm::min(min, other.min), glm::max(max, other.max)};
    }

    bool operator==(const Rect&) const = default;
};

}  // namespace tessera
