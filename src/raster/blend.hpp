#pragma once

#include <tessera/shader/state.hpp>

#include "raster/block.hpp"

// The blend unit. Each functor gives what a block's colour becomes, from the fragments' and the frame's.

namespace tessera::inline TESSERA_ISA {

/// Any state.
class AnyBlend {
public:
    /// `ceiling` bounds red, green and blue.
    AnyBlend(const RenderState& state, float ceiling)
        : blend_(state.blend.value_or(Blend{})), mask_(state.color_mask), ceiling_(ceiling) {}

    BlockColor operator()(const BlockColor& source, const BlockColor& frame) const {
        return {channel(0, source.r, source.a, frame.r, frame.a), channel(1, source.g, source.a, frame.g, frame.a),
                channel(2, source.b, source.a, frame.b, frame.a), channel(3, source.a, source.a, frame.a, frame.a)};
    }

private:
    [[nodiscard]] TESSERA_INLINE Float16 channel(int index, Float16 source, Float16 source_alpha, Float16 frame,
                                                 Float16 frame_alpha) const {
        if ((mask_ >> index & 1) == 0) return frame;
        const auto value = [&](BlendFactor factor) __attribute__((always_inline))->Float16 {
            // Each factor but the last is followed by its complement.
            const auto number = static_cast<unsigned>(factor);
            Float16 plain = 0;
            switch (static_cast<BlendFactor>(number & ~1U)) {
                case BlendFactor::SrcColor: plain = source; break;
                case BlendFactor::DstColor: plain = frame; break;
                case BlendFactor::SrcAlpha: plain = source_alpha; break;
                case BlendFactor::DstAlpha: plain = frame_alpha; break;
                case BlendFactor::ConstantColor: plain = blend_.constant[index]; break;
                case BlendFactor::ConstantAlpha: plain = blend_.constant.a; break;
                case BlendFactor::SrcAlphaSaturate: plain = index == 3 ? 1 : min(source_alpha, 1 - frame_alpha); break;
                default: break;
            }
            return (number & 1U) != 0 ? 1 - plain : plain;
        };
        const BlendEquation& equation = index == 3 ? blend_.alpha : blend_.color;
        const Float16 weighted = source * value(equation.src);
        const Float16 weight = value(equation.dst);
        Float16 result = fma(frame, weight, weighted);
        switch (equation.op) {
            case BlendOp::Subtract: result = fma(-frame, weight, weighted); break;
            case BlendOp::ReverseSubtract: result = fma(frame, weight, -weighted); break;
            case BlendOp::Min: result = min(source, frame); break;
            case BlendOp::Max: result = max(source, frame); break;
            default: break;
        }
        return clamp(result, 0, index == 3 ? 1 : ceiling_);
    }

    Blend blend_;
    int mask_;
    float ceiling_;
};

struct Replace {
    static bool serves(const RenderState& state) { return !state.blend && state.color_mask == 0b1111; }

    TESSERA_INLINE BlockColor operator()(const BlockColor& source, const BlockColor& /*frame*/) const { return source; }
};

struct AlphaOver {
    float ceiling;

    static bool serves(const RenderState& state) { return state.blend == blends::alpha && state.color_mask == 0b1111; }

    TESSERA_INLINE BlockColor operator()(const BlockColor& source, const BlockColor& frame) const {
        const Float16 rest = 1 - source.a;
        return {min(fma(frame.r, rest, source.r * source.a), ceiling),
                min(fma(frame.g, rest, source.g * source.a), ceiling),
                min(fma(frame.b, rest, source.b * source.a), ceiling), min(fma(frame.a, rest, source.a), 1)};
    }
};

/// Sums whose factors are 0, 1, the fragment's alpha or its complement, such as additive and premultiplied blending.
class AlphaWeighted {
public:
    static bool serves(const RenderState& state) {
        const auto is_such = [](const BlendEquation& sum) {
            return sum.op == BlendOp::Add && line(sum.src) && line(sum.dst);
        };
        return state.blend && state.color_mask == 0b1111 && is_such(state.blend->color) && is_such(state.blend->alpha);
    }

    AlphaWeighted(const Blend& blend, float ceiling)
        : lines_{*line(blend.color.src), *line(blend.color.dst), *line(blend.alpha.src), *line(blend.alpha.dst)},
          ceiling_(ceiling) {}

    TESSERA_INLINE BlockColor operator()(const BlockColor& source, const BlockColor& frame) const {
        const auto sum = [&](Float16 from, Float16 onto, const vec2* lines, float most) __attribute__((always_inline)) {
            const auto factor = [&](vec2 of) __attribute__((always_inline)) {
                return of.y == 0 ? of.x : fma(source.a, of.y, of.x);
            };
            return clamp(fma(onto, factor(lines[1]), from * factor(lines[0])), 0, most);
        };
        return {sum(source.r, frame.r, lines_, ceiling_), sum(source.g, frame.g, lines_, ceiling_),
                sum(source.b, frame.b, lines_, ceiling_), sum(source.a, frame.a, lines_ + 2, 1)};
    }

private:
    /// The factor as `x + y · alpha`.
    static std::optional<vec2> line(BlendFactor factor) {
        switch (factor) {
            case BlendFactor::Zero: return vec2(0, 0);
            case BlendFactor::One: return vec2(1, 0);
            case BlendFactor::SrcAlpha: return vec2(0, 1);
            case BlendFactor::OneMinusSrcAlpha: return vec2(1, -1);
            default: return {};
        }
    }

    vec2 lines_[4];
    float ceiling_;
};

}  // namespace tessera::inline TESSERA_ISA
