#include <new>
#include <utility>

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
    void clear() { count_ = 0; }

    template <int LaneStep, class Level>
    TESSERA_INLINE void add(int first, const Texels& texels, const Vec2& uv, Level level) {
        firsts_[count_] = first;
        const Site& site = *new (&slots_[count_++].site) Site(site_in_level<Kind::Flat>(texels, {uv}, level, true));
        prefetch<LaneStep>(texels, site);
    }

    template <int LaneStep>
    TESSERA_INLINE void prefetch_all(const Texels& texels) const {
        for (int i = 0; i < count_; ++i) prefetch<LaneStep>(texels, slots_[i].site);
    }

    template <class Take>
    TESSERA_INLINE void filter(const Texels& texels, const Take& take) const {
        const Texel* data = texels.data();
        const int row_length = texels.row_length();
        for (int i = 0, count = count_; i < count; ++i)
            take(firsts_[i], UnitColor::bilinear(data, row_length, slots_[i].site));
    }

private:
    static constexpr int capacity = PointBatch::stride / lane_count;

    union Slot {
        Slot() {}  // NOLINT(modernize-use-equals-default): a `Site` has no default.
        Site site;
    };

    /// Asks the memory for the texels of every `LaneStep`th lane, long before they are read.
    template <int LaneStep>
    TESSERA_INLINE static void prefetch(const Texels& texels, const Site& site) {
        if (stays_in_cache(texels)) return;
#pragma GCC unroll 32
        for (int lane = 0; lane < lane_count; lane += LaneStep) {
            __builtin_prefetch(texels.data() + site.index.values[lane]);
            __builtin_prefetch(texels.data() + texels.row_length() + site.index.values[lane]);
        }
    }

    int count_ = 0;
    int firsts_[capacity];
    Slot slots_[capacity];
};

/// `sample_plain`, a stage at a time.
class BatchSampler {
public:
    __attribute__((noinline)) void find_places(const Texels& texels, const VaryingLookup lookup,
                                               const TriangleTable& table, const PointBatch& batch) {
        const vec2 size(texels.size());
        const Sampling sampling = texels.layout().sampling;
        Float longest = 1;
        const auto keep_place = [&](int first, const Footprint& footprint) __attribute__((always_inline)) {
            wrapped(footprint.uv.x, sampling.wrap_u).store(u_ + first);
            wrapped(footprint.uv.y, sampling.wrap_v).store(v_ + first);
            const Float squared_step = step_squared(size, footprint);
            squared_step.store(squared_steps_ + first);
            longest = max(squared_step, longest);
        };
        count_ = batch.count;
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
        is_minified_ = texels.levels() > 1 && any(longest > 1);
        has_sites_ = false;
    }

    /// At the places that were last found. Any texture of the same size and wrap may follow the first.
    __attribute__((noinline)) void sample(const Texels& texels, BatchTexels& result) {
        if (!is_minified_) {
            find_sites_in_first_level(texels, result);
        } else if (!std::exchange(has_sites_, true)) {
            find_sites_by_level(texels);
        } else {
            finer_.prefetch_all<finer_step>(texels);
            coarser_.prefetch_all<coarser_step>(texels);
        }
        finer_.filter(
            texels, [&](int first, const UnitColor& color)
                        __attribute__((always_inline)) { keep(result, first, color); });
        coarser_.filter(
            texels, [&](int first, const UnitColor& blurred) __attribute__((always_inline)) {
                const UnitColor sharp{Int::load(result.red_green + first), Int::load(result.blue_alpha + first)};
                keep(result, first, sharp.towards(blurred, Int::load(levels_ + first) & (one - 1)));
            });
    }

private:
    // Between the lanes that are prefetched. The fewer texels a block of pixels spans, the fewer are needed.
    static constexpr int finer_step = 3;
    static constexpr int coarser_step = 5;
    static constexpr int magnified_step = 15;

    void find_sites_in_first_level(const Texels& texels, [[maybe_unused]] BatchTexels& result) {
        finer_.clear();
        coarser_.clear();
        for (int first = 0; first < count_; first += lane_count) {
#if defined(TESSERA_AVX512)
            if (const TexelPatch patch(texels, place(first)); patch.holds_all()) {
                keep(result, first, patch.bilinear());
                continue;
            }
#endif
            finer_.add<magnified_step>(first, texels, place(first), 0);
        }
    }

    void find_sites_by_level(const Texels& texels) {
        for (int first = 0; first < count_; first += lane_count)
            level_for(texels, Float::load(squared_steps_ + first)).store(levels_ + first);

        finer_.clear();
        coarser_.clear();
        const int last = texels.levels() - 1;
        for (int first = 0; first < count_; first += lane_count) {
            const Int level = Int::load(levels_ + first);
            const Int whole = level >> fraction_bits;
            if (const int shared = levels_[first] >> fraction_bits; all(whole == shared)) {
                finer_.add<finer_step>(first, texels, place(first), shared);
                if (any(level > shared * one)) coarser_.add<coarser_step>(first, texels, place(first), shared + 1);
            } else {
                finer_.add<finer_step>(first, texels, place(first), whole);
                coarser_.add<coarser_step>(first, texels, place(first), min(whole + 1, last));
            }
        }
    }

    [[nodiscard]] TESSERA_INLINE Vec2 place(int first) const {
        return {Float::load(u_ + first), Float::load(v_ + first)};
    }

    TESSERA_INLINE static void keep(BatchTexels& result, int first, const UnitColor& color) {
        color.red_green.store(result.red_green + first);
        color.blue_alpha.store(result.blue_alpha + first);
    }

    int count_ = 0;
    bool is_minified_ = false;
    bool has_sites_ = false;
    alignas(64) float u_[PointBatch::stride];
    float v_[PointBatch::stride];
    float squared_steps_[PointBatch::stride];
    std::int32_t levels_[PointBatch::stride];
    SiteList finer_;
    SiteList coarser_;
};

/// As the maps of one material mostly do.
bool reads_same_places(const VaryingLookup& a, const VaryingLookup& b) {
    const Texels& first = *a.texture->texels;
    const Texels& second = *b.texture->texels;
    return a.row == b.row && a.tiling == b.tiling && a.offset == b.offset && moves_nothing(a.transform) &&
           moves_nothing(b.transform) && first.size() == second.size() && first.levels() == second.levels() &&
           first.layout().sampling.wrap_u == second.layout().sampling.wrap_u &&
           first.layout().sampling.wrap_v == second.layout().sampling.wrap_v;
}

}  // namespace

Vec4 sample(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch, int first) {
    return tuned::sample(*lookup.texture, footprint_at(lookup, points_at(table, batch, first)));
}

Float mip_level(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch, int first) {
    return TESSERA_ISA::mip_level(*lookup.texture, footprint_at(lookup, points_at(table, batch, first)));
}

void sample_batch(const VaryingLookup& lookup, const TriangleTable& table, const PointBatch& batch,
                  BatchTexels* results, int turn) {
    BatchTexels& result = results[turn];
    result.lookup = lookup;
    const Texels* texels = lookup.texture->texels;
    if (texels == nullptr || !is_plain(*texels) || is_anisotropic(*texels)) {
        result.lookup.texture = nullptr;
        return;
    }
    thread_local BatchSampler of_thread;  // It still holds the places of the turn before.
    BatchSampler* sampler = &of_thread;
    asm("" : "+r"(sampler));  // Or GCC asks the loader for its address again within the loops.
    const bool follows = turn > 0 && results[turn - 1].lookup.texture != nullptr;
    if (!follows || !reads_same_places(results[turn - 1].lookup, lookup))
        sampler->find_places(*texels, lookup, table, batch);
    sampler->sample(*texels, result);
}

}  // namespace tessera::inline TESSERA_ISA::tuned
