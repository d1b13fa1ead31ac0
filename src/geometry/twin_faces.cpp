#include "geometry/twin_faces.hpp"

#include <algorithm>
#include <bit>

#include <tbb/parallel_sort.h>

namespace tessera {
namespace {

/// Odd, so that no product of two is zero.
inline std::uint64_t hash_of(const vec3& position) {
    const auto bits = [](float value) -> std::uint64_t { return std::bit_cast<std::uint32_t>(value + 0.0F); };
    const auto mixed = [](std::uint64_t value) {
        value *= 0x9E3779B97F4A7C15U;
        return value ^ value >> 32U;
    };
    return mixed(mixed(mixed(bits(position.x) << 32U | bits(position.y)) + bits(position.z)) + 1) | 1U;
}

}  // namespace

void TwinFaces::add(std::span<const vec3> positions, std::span<const std::uint32_t> polygon) {
    if (polygon.size() < 3) return;
    // Both sums are over the sides, so the first corner does not matter. Reversing the face negates the second.
    std::uint64_t sides = 0;
    std::uint64_t winding = 0;
    std::uint64_t from = hash_of(positions[polygon.back()]);
    for (const std::uint32_t vertex : polygon) {
        const std::uint64_t to = hash_of(positions[vertex]);
        sides += from * to;
        winding += from * to * (from - to);
        from = to;
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) keys_.push_back(sides >> 1U << 1U | winding >> 63U);
}

std::vector<bool> TwinFaces::find() const {
    // A table of sixteen bits for each triangle rules out nearly all the faces that have no twin.
    const auto table_bits = static_cast<unsigned>(std::bit_width(keys_.size()) + 4);
    const auto slot = [&](std::uint64_t key) { return key >> (65 - table_bits) << 1U | (key & 1U); };
    std::vector<bool> taken(std::size_t{1} << table_bits);
    for (const std::uint64_t key : keys_) taken[slot(key)] = true;
    std::vector<std::pair<std::uint64_t, std::size_t>> likely;
    for (std::size_t triangle = 0; triangle < keys_.size(); ++triangle) {
        if (taken[slot(keys_[triangle] ^ 1U)]) likely.emplace_back(keys_[triangle], triangle);
    }
    tbb::parallel_sort(likely);

    std::vector<bool> twins;
    for (auto first = likely.begin(); first != likely.end();) {
        const auto end = std::find_if(first, likely.end(), [&](auto next) { return (next.first ^ first->first) > 1; });
        if (first->first != end[-1].first) {
            twins.resize(keys_.size());
            std::for_each(first, end, [&](auto face) { twins[face.second] = true; });
        }
        first = end;
    }
    return twins;
}

}  // namespace tessera
