#include "raster/tile.hpp"

#include "raster/covered_tile.hpp"
#include "raster/depth_order.hpp"
#include "raster/depth_stencil.hpp"
#include "raster/output.hpp"
#include "raster/painter.hpp"
#include "raster/stopwatch.hpp"
#include "raster/tile_resolve.hpp"

namespace tessera::inline TESSERA_ISA {
namespace {

/// Depth and stencil do not depend on colour, so they run first, for many triangles, and leave a list of stamps. Those
/// that a later opaque stamp hides are dropped. Only then are the rest shaded and blended, in their order.
template <int Samples>
class Tile final : public TileRenderer {
public:
    void begin(const Pass& pass, const PassTraits& traits, Statistics& statistics) override {
        pass_ = &pass;
        traits_ = &traits;
        statistics_ = &statistics;
        painter_.begin(pass);
        runs_.clear();  // A shader may have thrown.
        stamp_count_ = 0;
        forget_candidates();
    }

    void open(void* buffers, ivec2 corner, const Rect& area) override {
        buffers_ = static_cast<TileBuffers<Samples>*>(buffers);
        corner_ = corner;
        area_ = area;
        stopwatch_.lap();
    }

    bool draw_covered([[maybe_unused]] const BinEntry& entry) override {
        if constexpr (Samples == 1) {
            const DrawCall& draw = pass_->draws[entry.draw];
            if (!traits_->writes_color || !CoveredTile::serves(*pass_, draw)) return false;
            if (!one_covers_area(set_up({&entry, 1}, 0, area_))) return false;
            painter_.unit().load_triangles(draw, &entry.packet->triangle[coverage_.lane_of(visits_[0])], 1);
            const int points = CoveredTile(*pass_, draw, painter_.unit(), *buffers_, resolve_).paint(area_);
            statistics_->shaded_points += points;
            statistics_->shaded_lanes += points;
            statistics_->shading_ms += stopwatch_.lap();
        }
        return Samples == 1;
    }

    void clear() override {
        const BlockColor background{pass_->clear_color.r, pass_->clear_color.g, pass_->clear_color.b,
                                    pass_->clear_color.a};
        const bool has_color = traits_->writes_color;
        const bool has_stencil = traits_->uses_stencil;
        const bool has_peel = traits_->uses_peel;
        const bool tracks_background = pass_->display.tracks_background();
        const bool has_data = Samples == 1 && pass_->data != nullptr;
        buffers_->split_count = 0;
        for_each_block(
            corner_, area_, [&](int block) __attribute__((always_inline)) {
                if (has_color) background.store(buffers_->color[block]);
                if (has_data) BlockColor{0, 0, 0, 0}.store(buffers_->data[block]);
                if (tracks_background) Float16(1).store(buffers_->bare[block]);
                if (Samples > 1) buffers_->split[block] = nullptr;
                for (int sample = 0; sample < Samples; ++sample) {
                    Float16(0).store(buffers_->depth[block][sample]);
                    if (has_peel) Float16(0).store(buffers_->peel_depth[block][sample]);
                    if (!has_stencil) continue;
                    Int16(0).store(buffers_->stencil[0][block][sample]);
                    Int16(0).store(buffers_->stencil[1][block][sample]);
                }
            });
        statistics_->resolve_ms += stopwatch_.lap();
    }

    void draw(std::span<const BinEntry> entries) override {
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const DrawCall& draw = pass_->draws[entries[index].draw];
            if (draw.sort_group != 0) {
                const std::size_t first = index;
                while (index + 1 < entries.size() &&
                       pass_->draws[entries[index + 1].draw].sort_group == draw.sort_group)
                    ++index;
                draw_sorted(entries.subspan(first, index + 1 - first), area_);
            } else if (draw.cuts_out()) {
                put_off(entries[index], set_up(entries, index, area_));
                if (!ends_draw(entries, index) && candidates_.size() < many_stamps / 4) continue;
                cut_out(draw);
                test_candidates();
            } else {
                test_now(entries[index], set_up(entries, index, area_));
            }
        }
        shade();
    }

    void resolve(const Output& output) override {
        resolve_.write_colors(*buffers_, corner_, area_, output, pass_->display);
        write_tile(pass_->data, output, corner_, area_, buffers_->data);
        write_depths(output, corner_, area_, buffers_->depth[0][0], 16 * Samples);
        if (traits_->uses_stencil)
            write_stencils(output, corner_, area_, buffers_->stencil[0][0][0], buffers_->stencil[1][0][0],
                           16 * Samples);
        statistics_->resolve_ms += stopwatch_.lap();
    }

private:
    using Bits = SampleBits<Samples>;

    /// So many are shaded without waiting to see whether something hides them.
    static constexpr std::size_t many_stamps = 16384;

    /// A sort group with more candidates than this is drawn on a part of the tile at a time, which bounds its memory.
    static constexpr std::size_t many_sorted = 16384 / Samples;

    /// Consecutive stamps of one draw.
    struct Run {
        std::uint32_t draw;
        std::size_t first;
        std::size_t end;
    };

    /// Lists the visits of an entry's triangles to the blocks of `area`, and returns their number.
    TESSERA_INLINE int set_up(std::span<const BinEntry> entries, std::size_t index, const Rect& area) {
        if (index + 1 < entries.size()) prefetch(entries[index + 1].packet, 1);
        const DepthOffset& offset = pass_->draws[entries[index].draw].state().depth_offset;
        return coverage_.set_up(*entries[index].packet, corner_, area, offset, visits_);
    }

    /// Whether so many visits are all of one triangle, which covers every block of the area.
    [[nodiscard]] bool one_covers_area(int visits) const {
        const ivec2 blocks = (area_.max - 1) / 4 - area_.min / 4 + 1;
        const auto is_whole = [&](int visit) { return visit >> 8 == (visits_[0] | coverage_.all_covered) >> 8; };
        return visits == blocks.x * blocks.y && std::all_of(visits_, visits_ + visits, is_whole);
    }

    static bool ends_draw(std::span<const BinEntry> entries, std::size_t index) {
        return index + 1 == entries.size() || entries[index + 1].draw != entries[index].draw;
    }

    void draw_sorted(std::span<const BinEntry> group, const Rect& area) {
        const ivec2 first_block = area.min / 4;
        const ivec2 blocks = (area.max - 1) / 4 - first_block + 1;
        for (std::size_t index = 0; index < group.size(); ++index) {
            put_off(group[index], set_up(group, index, area));
            if (candidates_.size() > many_sorted && blocks != ivec2(1)) {
                forget_candidates();
                const int axis = blocks.x > blocks.y ? 0 : 1;
                Rect half = area;
                Rect rest = area;
                half.max[axis] = rest.min[axis] = 4 * (first_block[axis] + blocks[axis] / 2);
                draw_sorted(group, half);
                return draw_sorted(group, rest);
            }
            if (ends_draw(group, index)) cut_out(pass_->draws[group[index].draw]);
        }
        depth_order_.sort(candidates_);
        test_candidates();
    }

    /// Gives `take` the samples of each visited block that are covered and pass `test`. With `Quick`, the loop is
    /// compiled at length, and once more for blocks that are wholly covered.
    template <bool Quick, class Test, class Take>
    TESSERA_INLINE void visit(const Packet& packet, int count, const Test test, const Take& take) {
        for (int i = 0; i < count; ++i) {
            const int lane = coverage_.lane_of(visits_[i]);
            const unsigned block = visits_[i] & 255;
            const BlockPixels pixels(block);
            const DepthPlane plane = coverage_.depth(lane);
            const std::int32_t triangle = packet.triangle[lane];
            typename Bits::Type won = 0;
            const auto test_sample = [&](int sample, Bool16 covered) __attribute__((always_inline)) {
                const Bool16 passed =
                    test(block, sample, covered, plane.at<Samples>(pixels, sample), (triangle & 1) != 0);
                won |= static_cast<typename Bits::Type>(passed.bits()) << (16 * sample);
            };
            if (Quick && visits_[i] >= coverage_.all_covered) {
#pragma GCC unroll 8
                for (int sample = 0; sample < Samples; ++sample) test_sample(sample, true);
            } else if (const auto edges = coverage_.edges(lane, pixels); Quick) {
#pragma GCC unroll 8
                for (int sample = 0; sample < Samples; ++sample)
                    test_sample(sample, coverage_.covered(lane, edges, sample));
            } else {
#pragma GCC unroll 1
                for (int sample = 0; sample < Samples; ++sample)
                    test_sample(sample, coverage_.covered(lane, edges, sample));
            }
            take(Stamp<Samples>{won, triangle, block}, plane);
        }
    }

    void test_now(const BinEntry& entry, int count) {
        const DrawCall& draw = pass_->draws[entry.draw];
        Stamp<Samples>* end = room_for_stamps(count);
        const auto take = [&end](const Stamp<Samples>& stamp, const DepthPlane& /*plane*/)
            __attribute__((always_inline)) {
            *end = stamp;
            end += stamp.samples != 0 ? 1 : 0;
        };
        const bool plain = draw.peel == DepthPeel::None;
        if (plain && NearestWins<Samples>::serves(draw.state())) {
            visit<true>(*entry.packet, count, NearestWins<Samples>{*buffers_}, take);
        } else if (plain && UnlessHidden<Samples>::serves(draw.state())) {
            visit<true>(*entry.packet, count, UnlessHidden<Samples>{*buffers_}, take);
        } else if (plain && FirstUnlessHidden<Samples>::serves(draw.state())) {
            visit<false>(*entry.packet, count, FirstUnlessHidden<Samples>{*buffers_, draw.stencil_owner}, take);
        } else {
            visit<false>(*entry.packet, count, DepthStencilTest<Samples>(*buffers_, draw), take);
        }
        keep_stamps(entry.draw, end);
    }

    void put_off(const BinEntry& entry, int count) {
        const DrawCall& draw = pass_->draws[entry.draw];
        const bool drop_hidden = traits_->depth_only_rises && !draw.state().stencil &&
                                 draw.state().depth_test <= Compare::LessEqual && !draw.program().writes_depth;
        const auto test = [&](unsigned block, int sample, Bool16 covered, Float16 depth, bool back)
            __attribute__((always_inline)) {
            return drop_hidden ? UnlessHidden<Samples>{*buffers_}(block, sample, covered, depth, back) : covered;
        };
        visit<false>(*entry.packet, count, test, [&](const Stamp<Samples>& stamp, const DepthPlane& plane) {
            if (stamp.samples != 0) candidates_.push_back({stamp, entry.draw, plane});
        });
    }

    void cut_out(const DrawCall& draw) {
        if (draw.cuts_out()) {
            statistics_->visibility_ms += stopwatch_.lap();
            const std::span<Candidate<Samples>> fresh = std::span(candidates_).subspan(uncut_);
            painter_.cut_out(draw, fresh, corner_, own_depths_);
            const auto gone =
                std::ranges::remove_if(fresh, [](const auto& candidate) { return candidate.samples == 0; });
            candidates_.resize(candidates_.size() - gone.size());
            statistics_->shading_ms += stopwatch_.lap();
        }
        uncut_ = candidates_.size();
    }

    void test_candidates() {
        for (const Candidate<Samples>& candidate : candidates_) {
            const DepthStencilTest<Samples> test(*buffers_, pass_->draws[candidate.draw]);
            typename Bits::Type won = 0;
            for (int sample = 0; sample < Samples; ++sample) {
                const Bool16 passed =
                    test(candidate.block, sample, Bool16::from_bits(Bits::of_sample(candidate.samples, sample)),
                         candidate.depths(sample), (candidate.triangle & 1) != 0);
                won |= static_cast<typename Bits::Type>(passed.bits()) << (16 * sample);
            }
            if (won == 0) continue;
            Stamp<Samples>* stamp = room_for_stamps(1);
            *stamp = {won, candidate.triangle, candidate.block};
            keep_stamps(candidate.draw, stamp + 1);
        }
        forget_candidates();
    }

    void forget_candidates() {
        candidates_.clear();
        own_depths_.clear();
        uncut_ = 0;
    }

    Stamp<Samples>* room_for_stamps(int count) {
        if (stamp_count_ >= many_stamps) shade();
        if (stamps_.size() < stamp_count_ + count + 1) stamps_.resize(2 * (stamp_count_ + count + 1));
        return stamps_.data() + stamp_count_;
    }

    void keep_stamps(std::uint32_t draw, const Stamp<Samples>* end) {
        if (pass_->draws[draw].state().color_mask == 0) return;
        if (runs_.empty() || runs_.back().draw != draw) runs_.push_back({draw, stamp_count_, stamp_count_});
        runs_.back().end = stamp_count_ = end - stamps_.data();
    }

    /// From the last stamp to the first, each opaque one claims its samples. The survivors close up towards the end.
    void drop_hidden_stamps() {
        typename Bits::Type claimed[tile_blocks] = {};
        for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
            const typename Bits::Type claims =
                Replace::serves(pass_->draws[run->draw].state()) ? Bits::all_of(0xFFFF) : 0;
            Stamp<Samples>* const first = stamps_.data() + run->first;
            Stamp<Samples>* kept = stamps_.data() + run->end;
            for (const Stamp<Samples>* next = kept; next != first;) {
                Stamp<Samples> stamp = *--next;
                stamp.samples &= ~claimed[stamp.block];
                claimed[stamp.block] |= stamp.samples & claims;
                kept[-1] = stamp;
                kept -= stamp.samples != 0 ? 1 : 0;
            }
            run->first = kept - stamps_.data();
        }
    }

    void write_ids(const Run& run) const {
        const DrawCall& draw = pass_->draws[run.draw];
        const Output& output = pass_->output;
        if (draw.id == 0) return;
        const bool hides = draw.hides_ids();
        for (const Stamp<Samples>& stamp : std::span(stamps_).subspan(run.first, run.end - run.first)) {
            for (std::uint32_t lanes = Bits::pixels(stamp.samples); lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                const ivec2 pixel = corner_ + block_corner(stamp.block) + ivec2(lane_columns[lane], lane_rows[lane]);
                std::uint32_t samples = 0;
                for (int sample = 0; sample < Samples; ++sample)
                    samples |= (Bits::of_sample(stamp.samples, sample) >> lane & 1U) << sample;
                if (output.region.contains(pixel) && area_.contains(pixel))
                    output.ids[output.index_of(pixel)].add(draw.id, samples, hides);
            }
        }
    }

    void shade() {
        if (pass_->output.ids != nullptr) {
            for (const Run& run : runs_) write_ids(run);
        }
        if (!traits_->writes_color) runs_.clear();
        drop_hidden_stamps();
        statistics_->visibility_ms += stopwatch_.lap();
        for (const Run& run : runs_) {
            const std::span<Stamp<Samples>> stamps(stamps_.data() + run.first, run.end - run.first);
            painter_.paint(pass_->draws[run.draw], stamps, corner_, *buffers_, *statistics_);
        }
        runs_.clear();
        stamp_count_ = 0;
        statistics_->shading_ms += stopwatch_.lap();
    }

    const Pass* pass_ = nullptr;
    const PassTraits* traits_ = nullptr;
    Statistics* statistics_ = nullptr;
    Stopwatch stopwatch_;

    TileBuffers<Samples>* buffers_ = nullptr;
    ivec2 corner_{0};
    Rect area_;

    std::vector<Stamp<Samples>> stamps_;
    std::size_t stamp_count_ = 0;
    std::vector<Run> runs_;
    std::vector<Candidate<Samples>> candidates_;
    std::size_t uncut_ = 0;  ///< The first candidate that `cut_out` has not seen.
    std::deque<typename Painter<Samples>::BlockDepths> own_depths_;
    DepthOrder<Samples> depth_order_;

    Coverage<Samples> coverage_;
    alignas(64) typename Coverage<Samples>::Visit visits_[Coverage<Samples>::max_visits + 16];
    Painter<Samples> painter_;
    TileResolve<Samples> resolve_;
};

template <class Action>
auto with_samples(int samples, const Action& action) {
    switch (samples) {
        case 1: return action(std::integral_constant<int, 1>());
        case 2: return action(std::integral_constant<int, 2>());
        case 4: return action(std::integral_constant<int, 4>());
        default: return action(std::integral_constant<int, 8>());
    }
}

}  // namespace

PassTraits::PassTraits(const Pass& pass)
    : writes_color(pass.output.bytes != nullptr || pass.output.takes_light() || !pass.grabs.empty()) {
    for (const DrawCall& draw : pass.draws) {
        const RenderState& state = draw.state();
        uses_stencil = uses_stencil || state.stencil;
        uses_peel = uses_peel || draw.peel != DepthPeel::None;
        depth_only_rises = depth_only_rises && (!state.depth_write || state.depth_test <= Compare::LessEqual);
    }
}

std::unique_ptr<TileRenderer> TileRenderer::make(int samples) {
    return with_samples(samples, [](auto count) { return std::unique_ptr<TileRenderer>(new Tile<count()>); });
}

std::size_t TileRenderer::buffer_bytes(int samples) {
    return with_samples(samples, [](auto count) { return sizeof(TileBuffers<count()>); });
}

}  // namespace tessera::inline TESSERA_ISA
