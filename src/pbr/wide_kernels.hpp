#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <tessera/shader/vectors.hpp>
#include <tessera/shader/wide/memory.hpp>

#include "pbr/kernels.hpp"

namespace tessera::inline TESSERA_ISA {

// See `LightingKernels`.
void prefilter_levels(const Texels& cube, Texels& levels);
void build_pyramid(const Picture& picture);
void find_ambient_occlusion(const OcclusionJob& job);

/// 0, 1, 2 and so on.
TESSERA_INLINE Int lane_numbers() {
    static constexpr auto numbers = [] {
        std::array<std::int32_t, lane_count> all{};
        for (int lane = 0; lane < lane_count; ++lane) all[lane] = lane;
        return all;
    }();
    return Int::load(numbers.data());
}

/// Each lane's colour in `TexelFormat::Hdr`.
TESSERA_INLINE std::array<Texel, lane_count> hdr_texels(const Vec4& color) {
    namespace coding = texel_coding;
    const auto code = [](Float value) {
        const Int bits = bits_of(clamp(value, 0, coding::hdr_max) + coding::hdr_floor);
        return (bits + ((1 << (coding::hdr_shift - 1)) - coding::hdr_bias)) >> coding::hdr_shift;
    };
    std::array<std::int32_t, 2 * lane_count> words;
    store_pairs(code(color.x) | code(color.y) << 16, code(color.z) | code(color.w) << 16, words.data());
    return std::bit_cast<std::array<Texel, lane_count>>(words);
}

}  // namespace tessera::inline TESSERA_ISA
