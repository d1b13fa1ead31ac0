#include <new>

#include <tessera/shader/varying_lookup.hpp>

#include "shader/texel_lookup.hpp"

namespace tessera::inline TESSERA_ISA::tuned {
namespace {

TESSERA_INLINE Footprint transformed(const Footprint& plain, const UvTransform& transform) {
    const Footprint scaled = plain * transform.scale;
    if (transform.rotation == 0) return scaled + transform.offset;
    const Float sine = sin_turns(transform.rotation / 360);
    const Float cosine = sin_turns(transform.rotation / 360 + 0.25F);
    const auto turned = [&](const Vec2& a) __attribute__((always_inline)) {
        return Vec2(cosine * a.x + sine * a.y, cosine * a.y - sine * a.x);
    };
    return Footprint{turned(scaled.uv), turned(scaled.across), turned(scaled.down)} + transform.offset;
}

template <class Columns>
TESSERA_INLINE Footprint tiled_footprint(const VaryingLookup& lookup, const PointsOf<Columns>& points) {
    return points.footprint(points.triangles.varyings + lookup.row) * lookup.tiling + lookup.offset;
}

TESSERA_INLINE Footprint footprint_at(const VaryingLookup& lookup, const Points& points) {
    const Footprint tiled = points.with_fewest_loads([&](const auto& own) __attribute__((always_inline)) {
        return tiled_footprint(lookup, own);
    });
    return lookup.transform != nullptr ? transformed(tiled, *lookup.transform) : tiled;
}

bool moves_nothing(const UvTransform* transform) {
    return transform == nullptr ||
           (transform->offset == vec2(0) && transform->scale == vec2(1) && transform->rotation == 0);
}

/// Places to filter, for some of the vectors of a batch.
class SiteList {
public:
    explicit SiteList(const Texels& texels) : data_(texels.data()), row_length_(texels.row_length()) {}

    /// The memory is asked for the texels of every `LaneStep`th lane at once, long before they are read.
    template <int LaneStep, class Level>
    TESSERA_INLINE void add(int first, const Texels& texels, const Vec2& uv, Level level) {
        firsts_[count_] = first;
        const Site& site = *new (&slots_[count_++].site) Site(site_in_level<Kind::Flat>(texels, {uv}, level, true));
        if (stays_in_cache(texels)) return;
#pragma GCC unroll 32
        for (int lane = 0; lane < lane_count; lane += LaneStep) {
            __builtin_prefetch(data_ + site.index.values[lane]);
            __builtin_prefetch(data_ + row_length_ + site.index.values[lane]);
        }
    }

    template <class Take>
    TESSERA_INLINE void filter(const Take& take) const {
        const Texel* data = data_;
        const int row_length = row_length_;
        for (int i = 0, count = count_; i < count; ++i)
            take(firsts_[i], UnitColor::bilinear(data, row_length, slots_[i].site));
    }

private:
    static constexpr int capacity = PointBatch::stride / lane_count;

    union Slot {
        Slot() {}
        Site site;
    };

    const Texel* data_;
    int row_length_;
    int count_ = 0;
    int firsts_[capacity];
    Slot slots_[capacity];
};

/// `sample_plain`, a stage at a time.
class BatchSampler {
public:
    BatchSampler(const Texels& texels, int count, BatchTexels& result)
        : texels_(texels), count_(count), result_(result), finer_(texels), coarser_(texels) {}

    void sample(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch) {
        find_places(lookup, table, batch) ? find_sites_by_level() : find_sites_in_first_level();
        finer_.filter([&](int first, const UnitColor& color) __attribute__((always_inline)) { keep(first, color); });
        coarser_.filter([&](int first, const UnitColor& blurred) __attribute__((always_inline)) {
            const UnitColor sharp{Int::load(result_.red_green + first), Int::load(result_.blue_alpha + first)};
            keep(first, sharp.towards(blurred, Int::load(levels_ + first) & (one - 1)));
        });
    }

private:
    /// Returns whether any point needs more than the first level.
    bool find_places(const VaryingLookup lookup, const TriangleTable& table, const PointBatch& batch) {
        const vec2 size(texels_.size());
        const Sampling sampling = texels_.layout().sampling;
        Float longest = 1;
        const auto keep_place = [&](int first, const Footprint& footprint) __attribute__((always_inline)) {
            wrapped(footprint.uv.x, sampling.wrap_u).store(u_ + first);
            wrapped(footprint.uv.y, sampling.wrap_v).store(v_ + first);
            const Float squared_step = step_squared(size, footprint);
            squared_step.store(squared_steps_ + first);
            longest = max(squared_step, longest);
        };
        if (moves_nothing(lookup.transform)) {
            for_each_vector(
                table, batch, [&](const auto& points) __attribute__((always_inline)) {
                    keep_place(points.first, tiled_footprint(lookup, points));
                });
        } else {
            for (int first = 0; first < count_; first += lane_count)
                keep_place(first,
                           transformed(tiled_footprint(lookup, points_at(table, batch, first)), *lookup.transform));
        }
        return texels_.levels() > 1 && any(longest > 1);
    }

    void find_sites_in_first_level() {
        for (int first = 0; first < count_; first += lane_count) {
#if defined(TESSERA_AVX512)
            if (const TexelPatch patch(texels_, place(first)); patch.holds_all()) {
                keep(first, patch.bilinear());
                continue;
            }
#endif
            finer_.add<15>(first, texels_, place(first), 0);
        }
    }

    void find_sites_by_level() {
        for (int first = 0; first < count_; first += lane_count)
            level_for(texels_, Float::load(squared_steps_ + first)).store(levels_ + first);

        const int last = texels_.levels() - 1;
        for (int first = 0; first < count_; first += lane_count) {
            const Int level = Int::load(levels_ + first);
            const Int whole = level >> fraction_bits;
            if (const int shared = levels_[first] >> fraction_bits; all(whole == shared)) {
                finer_.add<3>(first, texels_, place(first), shared);
                if (any(level > (shared << fraction_bits))) coarser_.add<5>(first, texels_, place(first), shared + 1);
            } else {
                finer_.add<3>(first, texels_, place(first), whole);
                coarser_.add<5>(first, texels_, place(first), min(whole + 1, last));
            }
        }
    }

    [[nodiscard]] TESSERA_INLINE Vec2 place(int first) const {
        return {Float::load(u_ + first), Float::load(v_ + first)};
    }

    TESSERA_INLINE void keep(int first, const UnitColor& color) {
        color.red_green.store(result_.red_green + first);
        color.blue_alpha.store(result_.blue_alpha + first);
    }

    const Texels& texels_;
    int count_;
    BatchTexels& result_;
    alignas(64) float u_[PointBatch::stride];
    float v_[PointBatch::stride];
    float squared_steps_[PointBatch::stride];
    std::int32_t levels_[PointBatch::stride];
    SiteList finer_;
    SiteList coarser_;
};

}  // namespace

Vec4 sample(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch, int first) {
    return tuned::sample(*lookup.texture, footprint_at(lookup, points_at(table, batch, first)));
}

Float mip_level(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch, int first) {
    return TESSERA_ISA::mip_level(*lookup.texture, footprint_at(lookup, points_at(table, batch, first)));
}

void sample_batch(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch,
                  BatchTexels& result) {
    result.lookup = lookup;
    const Texels* texels = lookup.texture->texels;
    if (texels != nullptr && is_plain(*texels) && !is_anisotropic(*texels)) {
        BatchSampler(*texels, batch.count, result).sample(lookup, table, batch);
    } else {
        result.lookup.texture = nullptr;
    }
}

}  // namespace tessera::inline TESSERA_ISA::tuned
