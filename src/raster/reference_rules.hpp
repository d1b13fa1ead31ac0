#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <tessera/shader/state.hpp>

#include "raster/clip.hpp"

// The fixed-function rules, for one sample at a time.

namespace tessera::inline TESSERA_ISA::reference {

/// One side of a triangle that winds clockwise on screen.
///
/// The arithmetic is exact, so two triangles that share a side agree about every sample near it: no cracks, and nothing
/// blended twice.
struct Edge {
    ivec2 from;
    ivec2 to;

    /// Twice the area of the triangle that the point makes with this side. It is positive on the inner side.
    [[nodiscard]] std::int64_t area_with(ivec2 point) const {
        return std::int64_t{to.x - from.x} * (point.y - from.y) - std::int64_t{to.y - from.y} * (point.x - from.x);
    }

    /// A sample exactly on the line belongs to a top or left edge, and to no other.
    [[nodiscard]] bool contains(ivec2 sample) const {
        const bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
        return area_with(sample) > 0 || (area_with(sample) == 0 && top_or_left);
    }
};

/// `a·b − c·d`, without the cancellation that rounding each product would bring.
inline float cross(float a, float b, float c, float d) { return std::fma(a, b, -(c * d)) + std::fma(-c, d, c * d); }

/// Depth is linear on the screen. Counting from the farthest corner keeps the small depths precise.
class DepthPlane {
public:
    DepthPlane(std::array<ScreenVertex, 3> v, const DepthOffset& offset) {
        const vec2 second(v[1].position - v[0].position);
        const vec2 third(v[2].position - v[0].position);
        const float per_area = subpixels / cross(second.x, third.y, third.x, second.y);

        std::ranges::rotate(v, std::ranges::min_element(v, {}, &ScreenVertex::depth));
        anchor_ = v[0];
        const vec3 next(vec2(v[1].position - v[0].position), v[1].depth - v[0].depth);
        const vec3 last(vec2(v[2].position - v[0].position), v[2].depth - v[0].depth);
        slope_ = vec2(cross(next.z, last.y, last.z, next.y), cross(last.z, next.x, next.z, last.x)) * per_area;

        if (offset == DepthOffset{}) return;
        const float scale = 1 - offset.units * depth_offset_unit;
        anchor_.depth = anchor_.depth * scale - std::max(std::abs(slope_.x), std::abs(slope_.y)) * offset.slope;
        slope_ *= scale;
    }

    [[nodiscard]] float at(ivec2 sample) const {
        const vec2 way = vec2(sample - anchor_.position) / static_cast<float>(subpixels);
        const float depth = std::fma(way.x, slope_.x, std::fma(way.y, slope_.y, anchor_.depth));
        return depth > 0 ? depth : 0;
    }

private:
    ScreenVertex anchor_;
    vec2 slope_;
};

template <class Number>
bool holds(Number a, Compare compare, Number b) {
    const unsigned outcome = a < b ? 1 : (a == b ? 2 : 4);
    return (static_cast<unsigned>(compare) & outcome) != 0;
}

inline std::uint8_t after(StencilOp op, int stored, int ref) {
    switch (op) {
        case StencilOp::Keep: return stored;
        case StencilOp::Zero: return 0;
        case StencilOp::Replace: return ref;
        case StencilOp::Increment: return std::min(stored + 1, 255);
        case StencilOp::Decrement: return std::max(stored - 1, 0);
        case StencilOp::IncrementWrap: return stored + 1;
        case StencilOp::DecrementWrap: return stored - 1;
        default: return ~stored;
    }
}

inline vec4 value_of(BlendFactor factor, const vec4& source, const vec4& frame, const vec4& constant) {
    switch (factor) {
        case BlendFactor::Zero: return vec4(0);
        case BlendFactor::One: return vec4(1);
        case BlendFactor::SrcColor: return source;
        case BlendFactor::OneMinusSrcColor: return 1.0F - source;
        case BlendFactor::DstColor: return frame;
        case BlendFactor::OneMinusDstColor: return 1.0F - frame;
        case BlendFactor::SrcAlpha: return vec4(source.a);
        case BlendFactor::OneMinusSrcAlpha: return vec4(1 - source.a);
        case BlendFactor::DstAlpha: return vec4(frame.a);
        case BlendFactor::OneMinusDstAlpha: return vec4(1 - frame.a);
        case BlendFactor::ConstantColor: return constant;
        case BlendFactor::OneMinusConstantColor: return 1.0F - constant;
        case BlendFactor::ConstantAlpha: return vec4(constant.a);
        case BlendFactor::OneMinusConstantAlpha: return vec4(1 - constant.a);
        default: return {vec3(std::min(source.a, 1 - frame.a)), 1};
    }
}

/// One channel of the blend equation, before it is clamped.
inline float blended(BlendOp op, float source, float source_factor, float frame, float frame_factor) {
    switch (op) {
        case BlendOp::Add: return std::fma(frame, frame_factor, source * source_factor);
        case BlendOp::Subtract: return std::fma(-frame, frame_factor, source * source_factor);
        case BlendOp::ReverseSubtract: return std::fma(frame, frame_factor, -(source * source_factor));
        case BlendOp::Min: return std::min(source, frame);
        default: return std::max(source, frame);
    }
}

}  // namespace tessera::inline TESSERA_ISA::reference
