#pragma once

#include <tessera/shader/points.hpp>
#include <tessera/shader/sampler.hpp>

// Most textures are read at a varying, moved by uniforms. Such a lookup can be made for a whole batch before the shader
// runs, in short loops that wait far less for memory and for each other's results.

namespace tessera::inline TESSERA_ISA {

/// Scales texture coordinates, turns them and shifts them, as KHR_texture_transform does.
struct UvTransform {
    vec2 offset{0, 0};
    vec2 scale{1, 1};
    float rotation = 0;  ///< In degrees.
};

/// `sample(texture, footprint · tiling + offset)`, for the footprint of the varying that starts at `row`.
struct VaryingLookup {
    const Texture* texture;
    int row;
    vec2 tiling;
    vec2 offset;
    const UvTransform* transform;  ///< Optional. It comes last.

    [[nodiscard]] TESSERA_INLINE bool same_as(const VaryingLookup& other) const {
        return texture == other.texture && row == other.row && tiling == other.tiling && offset == other.offset &&
               transform == other.transform;
    }
};

/// Channels of 15 bits, two in each lane, as floats up to 1.
TESSERA_INLINE Vec4 unit_color(Int red_green, Int blue_alpha) {
    return Vec4(to_float(red_green & 0xFFFF), to_float(red_green >> 16), to_float(blue_alpha & 0xFFFF),
                to_float(blue_alpha >> 16)) *
           (1.0F / 32767);
}

/// The result of one lookup at every point of a batch.
struct BatchTexels {
    VaryingLookup lookup;
    alignas(64) std::int32_t red_green[PointBatch::stride];
    std::int32_t blue_alpha[PointBatch::stride];
};

namespace tuned {

// At the points of a batch from `first` on.
TESSERA_PURE Vec4 sample(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch, int first);
TESSERA_PURE Float mip_level(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch,
                             int first);

/// The same bits for all of a batch, into `results[turn]`. The turns of a batch count from 0, and come in order on one
/// thread. For a texture that this does not serve, the result's lookup is left without one.
__attribute__((visibility("default"))) TESSERA_NOTHROW void sample_batch(const VaryingLookup& lookup,
                                                                         const TriangleTable& table,
                                                                         const PointBatch& batch, BatchTexels* results,
                                                                         int turn);

}  // namespace tuned

/// The lookups of one batch, in the order in which the shader first asks for them.
class BatchLookups {
public:
    /// `turn` counts the lookups that came before this one for the same points.
    [[nodiscard]] TESSERA_INLINE Vec4 sample(const VaryingLookup& lookup, int turn, const Points& points) {
        if (turn < capacity) {
            const BatchTexels& texels = results_[turn];
            if (turn == count_) {
                tuned::sample_batch(passed(lookup), points.triangles, points.batch, results_, turn);
                ++count_;
            }
            if (texels.lookup.same_as(lookup))
                return unit_color(Int::load(texels.red_green + points.first),
                                  Int::load(texels.blue_alpha + points.first));
        }
        return tuned::sample(passed(lookup), points.triangles, points.batch, points.first);
    }

private:
    static constexpr int capacity = 6;

    int count_ = 0;
    BatchTexels results_[capacity];
};

}  // namespace tessera::inline TESSERA_ISA
