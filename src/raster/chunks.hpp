#pragma once

#include <vector>

#include <tessera/raster/pass.hpp>
#include <tessera/shader/wide/isa.hpp>

namespace tessera::inline TESSERA_ISA {

/// The triangles of a pass, cut into consecutive pieces that threads take one at a time.
class Chunks {
public:
    void cut(std::span<const DrawCall> draws) {
        constexpr std::size_t clusters_per_chunk = 8;
        constexpr std::size_t work_per_chunk = clusters_per_chunk * Cluster::max_triangles;
        constexpr std::size_t work_per_draw = 64;

        draws_ = draws;
        starts_.clear();
        std::size_t work = work_per_chunk;
        for (std::uint32_t draw = 0; draw < draws.size(); ++draw) {
            const Mesh& mesh = *draws[draw].mesh;
            if (work >= work_per_chunk || draws[draw].sort_group != draws[draw - 1].sort_group) {
                starts_.push_back({draw, 0});
                work = 0;
            }
            for (std::size_t cluster = clusters_per_chunk; cluster < mesh.clusters().size();
                 cluster += clusters_per_chunk) {
                starts_.push_back({draw, cluster});
            }
            work += mesh.triangle_count() + work_per_draw;
        }
        starts_.push_back({static_cast<std::uint32_t>(draws.size()), 0});
    }

    [[nodiscard]] std::uint32_t count() const { return starts_.size() - 1; }

    /// For `count()`, the number of draws.
    [[nodiscard]] std::uint32_t first_draw(std::uint32_t chunk) const { return starts_[chunk].draw; }

    /// Whether a chunk carries on a sort group that began before it.
    [[nodiscard]] bool continues_group(std::uint32_t chunk) const {
        if (chunk == 0 || chunk == count()) return false;
        const std::uint32_t group = draws_[first_draw(chunk)].sort_group;
        return group != 0 && group == draws_[first_draw(chunk - 1)].sort_group;
    }

    /// Calls `action(draw, first cluster, end cluster)` for each draw that has a share in the chunk.
    template <class Action>
    void for_each_draw(std::uint32_t chunk, const Action& action) const {
        const Start& end = starts_[chunk + 1];
        Start at = starts_[chunk];
        for (; at.draw < end.draw; at = {at.draw + 1, 0})
            action(at.draw, at.cluster, draws_[at.draw].mesh->clusters().size());
        if (at.cluster < end.cluster) action(at.draw, at.cluster, end.cluster);
    }

private:
    struct Start {
        std::uint32_t draw;
        std::size_t cluster;
    };

    std::span<const DrawCall> draws_;
    std::vector<Start> starts_;
};

}  // namespace tessera::inline TESSERA_ISA
