#include "scene/pattern_fields.hpp"

#include <algorithm>
#include <cmath>

#include <tessera/math/repeatable.hpp>

namespace tessera {
namespace {

/// Numbers and noise on a lattice that repeats.
struct Lattice {
    ivec2 period;
    std::uint32_t seed;

    /// For a point at most one period outside the lattice.
    [[nodiscard]] std::uint32_t hash(ivec2 point) const {
        const auto wrap = [](int i, int n) { return static_cast<std::uint32_t>(i < 0 ? i + n : i >= n ? i - n : i); };
        std::uint32_t bits =
            wrap(point.x, period.x) * 0x9E3779B1U + wrap(point.y, period.y) * 0x85EBCA77U + seed * 0xC2B2AE3DU;
        bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
        bits = (bits ^ bits >> 12U) * 0x297A2D39U;
        return bits ^ bits >> 15U;
    }

    /// Each component is between −1 and 1.
    [[nodiscard]] dvec2 random(ivec2 point) const {
        const std::uint32_t bits = hash(point);
        return dvec2(bits & 0xFFFFU, bits >> 16U) * 0x1p-15 - 1.0;
    }

    /// Gradient noise, mostly between −0.5 and 0.5.
    [[nodiscard]] double noise(dvec2 uv) const {
        const dvec2 point = uv * dvec2(period);
        const ivec2 cell(point);
        const dvec2 t = point - dvec2(cell);
        const dvec2 eased = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        const auto from = [&](ivec2 corner) { return glm::dot(random(cell + corner), t - dvec2(corner)); };
        return glm::mix(glm::mix(from({0, 0}), from({1, 0}), eased.x), glm::mix(from({0, 1}), from({1, 1}), eased.x),
                        eased.y);
    }

    /// Layers of noise, each twice as fine as the last and `gain` times as strong.
    [[nodiscard]] double fractal(dvec2 uv, int octaves, double gain = 0.5) const {
        double sum = 0, weight = 1;
        for (int octave = 0; octave < octaves; ++octave, weight *= gain) {
            // The shift keeps the layers' lattices, on which noise is zero, from lining up.
            sum += weight * Lattice{period << octave, seed * 16 + octave}.noise(
                                glm::fract(uv + dvec2(0.373, 0.619) * (octave + 1.0)));
        }
        return sum;
    }

    [[nodiscard]] Lattice finer(int across, int down) const { return {period * ivec2(across, down), seed + 7919}; }
};

double sine_of_turns(double turns) { return repeatable::sin_degrees(360 * turns); }

PatternPoint clouds(const Lattice& lattice, dvec2 uv, int octaves) {
    const double noise = lattice.fractal(uv, octaves);
    return {.share = glm::smoothstep(-0.35, 0.5, noise), .height = 0.3 * noise};
}

/// Rows of blocks with bevelled edges and sunken joints. `stagger` shifts every other row by that share of a block.
PatternPoint blocks(const Lattice& lattice, dvec2 uv, double stagger, double joint, double roughness) {
    dvec2 point = uv * dvec2(lattice.period);
    point.x += static_cast<int>(point.y) % 2 * stagger;
    const dvec2 proportions(static_cast<double>(lattice.period.y) / lattice.period.x, 1);
    const dvec2 inset = (0.5 - glm::abs(glm::fract(point) - 0.5)) * proportions;
    const double grit = Lattice{ivec2(lattice.period.y * 3), lattice.seed}.fractal(uv, 3, 0.7) * roughness;
    const double edge = std::min(inset.x, inset.y) + 0.03 * grit;
    const double face = glm::smoothstep(0.7 * joint, 1.3 * joint, edge);
    return {.share = 1 - face,
            .shade = 1 + face * lattice.random(ivec2(point)).x * (0.06 + 0.22 * roughness) + 0.35 * grit,
            .height = 0.8 * joint * glm::smoothstep(0.5 * joint, 2.5 * joint, edge) + 0.04 * grit};
}

/// Planks that run along u, each cut from another part of the tree.
PatternPoint wood(const Lattice& lattice, dvec2 uv) {
    const double across = uv.y * lattice.period.y;
    const dvec2 plank = lattice.random({0, static_cast<int>(across)});
    const dvec2 shifted = glm::fract(uv + plank);
    const double ring =
        glm::fract(across * (3 + plank.x) + 3 * Lattice{{2, lattice.period.y}, lattice.seed}.fractal(shifted, 2, 0.4));
    const double grain = glm::smoothstep(0.0, 0.85, ring) * (1 - glm::smoothstep(0.85, 1.0, ring));
    const double fibre = Lattice{{8, lattice.period.y * 24}, lattice.seed}.noise(shifted);
    const double edge =
        std::min(0.5 - std::abs(glm::fract(across) - 0.5), std::abs(shifted.x - 0.5) * lattice.period.y);
    const double face = glm::smoothstep(0.0, 0.035, edge);
    return {.share = std::clamp(0.1 + 0.6 * grain + 0.5 * fibre, 0.0, 1.0),
            .shade = (1 + 0.18 * plank.y) * (0.3 + 0.7 * face),
            .height = 0.02 * face - 0.003 * (grain + fibre)};
}

PatternPoint marble(const Lattice& lattice, dvec2 uv, int octaves) {
    const int bands = std::max(lattice.period.y / 4, 1);
    const double swirl = Lattice{ivec2(bands + 1), lattice.seed}.fractal(uv, octaves + 1, 0.55);
    const double from_vein = std::abs(sine_of_turns((uv.x + uv.y) * bands / 2 + 0.7 * swirl));
    const double haze = 1 - from_vein;
    const double vein = 0.6 * (1 - glm::smoothstep(0.0, 0.12, from_vein)) + 0.4 * haze * haze * haze;
    const double share = vein * glm::smoothstep(-0.6, 0.3, lattice.finer(1, 1).noise(uv));
    return {.share = share, .height = -0.01 * share};
}

PatternPoint waves(const Lattice& lattice, dvec2 uv, int octaves) {
    const double swell = sine_of_turns(uv.y * lattice.period.y + 0.8 * lattice.noise(uv));
    const double height = 0.02 * swell + 0.14 * lattice.finer(1, 2).fractal(uv, std::min(octaves, 3), 0.35);
    return {.share = glm::smoothstep(-0.08, 0.08, height), .height = height};
}

/// A bowl around one point in each cell, like hammered metal.
PatternPoint dents(const Lattice& lattice, dvec2 uv) {
    const dvec2 point = uv * dvec2(lattice.period);
    double nearest = 1;
    for (int i = 0; i < 9; ++i) {
        const ivec2 cell = ivec2(point) + ivec2(i % 3 - 1, i / 3 - 1);
        const dvec2 offset = dvec2(cell) + 0.5 + 0.35 * lattice.random(cell) - point;
        nearest = std::min(nearest, glm::dot(offset, offset));
    }
    return {.share = nearest, .height = 0.3 * nearest};
}

}  // namespace

PatternPoint evaluate_pattern(const Pattern& pattern, dvec2 uv) {
    const Lattice lattice{ivec2(pattern.cells), static_cast<std::uint32_t>(pattern.seed)};
    switch (pattern.kind) {
        case PatternKind::Noise: return clouds(lattice, uv, pattern.octaves);
        case PatternKind::Bricks:
            return blocks({{std::max(pattern.cells * 3 / 8, 1), pattern.cells}, lattice.seed}, uv, 0.5, 0.06, 1);
        case PatternKind::Tiles: return blocks(lattice, uv, 0, 0.025, 0.08);
        case PatternKind::Wood: return wood(lattice, uv);
        case PatternKind::Marble: return marble(lattice, uv, pattern.octaves);
        case PatternKind::Waves: return waves(lattice, uv, pattern.octaves);
        default: return dents(lattice, uv);
    }
}

}  // namespace tessera
