#pragma once

#include <limits>

#include <tessera/math/vector.hpp>

namespace tessera {

/// An axis-aligned box, empty by default.
struct Box {
    dvec3 min{std::numeric_limits<double>::infinity()};
    dvec3 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return !(min.x <= max.x); }
    [[nodiscard]] dvec3 center() const { return (min + max) / 2.0; }
    [[nodiscard]] dvec3 size() const { return max - min; }

    /// Bits 0, 1 and 2 of `index` choose the far side along x, y and z.
    [[nodiscard]] dvec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                (index & 4U) != 0 ? max.z : min.z};
    }

    void add(const dvec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The box around this one after an affine transform.
    [[nodiscard]] Box transformed(const dmat4& transform) const {
        if (empty()) return {};
        Box result{dvec3(transform[3]), dvec3(transform[3])};
        for (int axis = 0; axis < 3; ++axis) {
            const dvec3 from = dvec3(transform[axis]) * min[axis];
            const dvec3 to = dvec3(transform[axis]) * max[axis];
            result.min += glm::min(from, to);
            result.max += glm::max(from, to);
        }
        return result;
    }

    /// The largest value of `plane · (p, 1)` over the box.
    [[nodiscard]] double highest_above(const dvec4& plane) const {
        const dvec3 reach = glm::max(min * dvec3(plane), max * dvec3(plane));
        return reach.x + reach.y + reach.z + plane.w;
    }
};

}  // namespace tessera
