#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <tessera/math/vector.hpp>

namespace tessera::figure {

/// Parents come first. The right side's bones follow the left's, in the same order.
enum Bone : std::uint8_t { Hips, Chest, Head, Arm, Forearm, Hand, Thigh, Shin, Foot };
inline constexpr int to_right = Foot + 1 - Arm;
inline constexpr int bone_count = Foot + 1 + to_right;

struct Posture {
    /// Degrees about X, Y and Z. A limb at rest hangs down: −X swings it forward, and +Z outward on either side.
    std::array<dvec3, bone_count> turns{};
    double lift = 0;  ///< Of the lowest point above the ground.
};

struct Movement {
    std::string_view name;
    double seconds;               ///< Of one cycle, or 0 for a still pose.
    Posture (*at)(double phase);  ///< The phase runs from 0 to 360.
};

[[nodiscard]] std::span<const Movement> movements();

}  // namespace tessera::figure
