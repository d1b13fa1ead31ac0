#include "raster/front_end.hpp"

#include <cstring>

#include "raster/clip.hpp"
#include "raster/prefetch.hpp"

namespace tessera::inline TESSERA_ISA {
namespace {

static_assert(PlacedVertices::capacity >= 3 * Cluster::max_triangles && Cluster::vertex_padding % lane_count == 0);

/// In the code of every vertex that is not plainly visible. The other bits are the planes that it is beyond.
constexpr int needs_clipping = 1 << 9;

/// The shader's and the view's. A vertex that is beyond no others still has its place on the screen.
constexpr int inner_planes = 1 << 6 | 1 << 7;

/// In subpixels: rounding puts no vertex of a clipped triangle farther outside the box of the whole one.
constexpr int clipping_error = 8;

TESSERA_INLINE Int planes_beyond(const Vec4& clip, Float shader_distance, Float view_distance, Float world_w,
                                 const Viewport& viewport) {
    const auto bit = [](Bool beyond, int plane) __attribute__((always_inline)) {
        return select(beyond, Int(1 << plane), 0);
    };
    const Vec2 limit = viewport.guard * clip.w;
    return bit(clip.z > clip.w, 0) | bit(clip.z < 0, 1) | bit(clip.x > limit.x, 2) | bit(clip.x < -limit.x, 3) |
           bit(clip.y > limit.y, 4) | bit(clip.y < -limit.y, 5) | bit(shader_distance < 0, 6) |
           bit(view_distance < 0, 7) | bit(world_w < 0, 8) | needs_clipping;
}

/// For triangles whose box holds at most 2×2 pixel centres, from `left` and `top` on: whether they touch any of those.
/// The numbers are small enough to be exact as floats.
TESSERA_INLINE Bool16 touches_a_center(const Corners& c, Float16 area, Int16 left, Int16 top) {
    const Int16 center_x = (left << subpixel_bits) + subpixels / 2;
    const Int16 center_y = (top << subpixel_bits) + subpixels / 2;
    const Float16 side = select(area > 0, Float16(1), -1);
    const Float16 x[3] = {to_float(c.x0 - center_x) * side, to_float(c.x1 - center_x) * side,
                          to_float(c.x2 - center_x) * side};
    const Float16 y[3] = {to_float(c.y0 - center_y), to_float(c.y1 - center_y), to_float(c.y2 - center_y)};

    struct AtFourCenters {
        Float16 first, right, below, diagonal;
    };
    const Float16 step = side * subpixels;
    const auto edge = [&](int from, int to) __attribute__((always_inline)) {
        const Float16 first = fma(x[from], y[to], -(x[to] * y[from]));
        const Float16 right = fma(y[from] - y[to], step, first);
        const Float16 down = x[to] - x[from];
        return AtFourCenters{first, right, fma(down, subpixels, first), fma(down, subpixels, right)};
    };
    const AtFourCenters a = edge(0, 1);
    const AtFourCenters b = edge(1, 2);
    const AtFourCenters d = edge(2, 0);
    return max(max(min(min(a.first, b.first), d.first), min(min(a.right, b.right), d.right)),
               max(min(min(a.below, b.below), d.below), min(min(a.diagonal, b.diagonal), d.diagonal))) >= 0;
}

}  // namespace

struct FrontEnd::Triangles {
    Corners corners;
    Int16 depth0, depth1, depth2;
    Int16 numbers;
    Float16 area;
};

void FrontEnd::begin(const Pass& pass, const TileGrid& grid, const Rect& region) {
    pass_ = &pass;
    viewport_ = Viewport(pass.size);
    region_ = region;
    bins_.reset(grid);
    queue_.count = 0;  // A shader may have thrown.
}

void FrontEnd::add(std::uint32_t chunk, std::uint32_t draw, std::size_t first, std::size_t end) {
    draw_ = &pass_->draws[draw];
    entry_ = {.draw = draw, .chunk = chunk};
    const Mesh& mesh = *draw_->mesh;
    const bool is_cold = !stays_in_cache(mesh);
    for (std::size_t index = first; index < end; ++index) {
        const Cluster& cluster = mesh.clusters()[index];
        const Cluster* next = is_cold && index + 1 < end ? &cluster + 1 : nullptr;
        if (is_cold) prefetch(cluster.corners.data(), cluster.corners.size());
        if (next != nullptr) prefetch(next->vertices.data(), next->vertex_count);
        const int count = cluster.vertex_count;
        draw_->program().place(draw_->bindings, mesh.data(), cluster.vertices.data(), count, placed_);
        const Extent extent = project(count);
        if (next != nullptr) prefetch_positions(mesh.data(), *next);
        if (extent != Extent::AllOutside) set_up(cluster, static_cast<int>(index) * Cluster::max_triangles, extent);
    }
    send_packets(true);
}

FrontEnd::Extent FrontEnd::project(int count) {
    const Projection projection = draw_->projection();
    const Viewport viewport = viewport_;
    const ivec2 low = region_.min * subpixels;
    const ivec2 high = region_.max * subpixels;
    bool all_inside = true;
    std::uint32_t sides_in_use = 0;  // Of the region: a cluster with no vertex within one of them is off the screen.
    for (int first = 0; first < count; first += lane_count) {
        const Vec4 world(Float::load(placed_.position[0] + first), Float::load(placed_.position[1] + first),
                         Float::load(placed_.position[2] + first), Float::load(placed_.position[3] + first));
        const Vec4 clip = projection.clip_from_position * world;
        const Float shader_distance = Float::load(placed_.clip_distance + first);
        const Float view_distance = dot(projection.clip_plane, world);
        const Bool inside = in_guard_band(clip, viewport) && clip.z <= clip.w &&
                            min(min(clip.z, world.w), min(shader_distance, view_distance)) >= 0 &&
                            clip.w + shader_distance + view_distance < 1e30F;
        const Snapped snapped = Snapped::from(clip, viewport);
        Int code = 0;
        if (inside.bits() != Bool::all_bits) {
            all_inside = false;
            code = select(inside, code, planes_beyond(clip, shader_distance, view_distance, world.w, viewport));
        }
        if (sides_in_use != 15) {
            const auto any = [](Bool test) __attribute__((always_inline)) { return test.bits() != 0 ? 1U : 0U; };
            sides_in_use |= any(snapped.x > low.x) | any(snapped.y > low.y) << 1U | any(snapped.x < high.x) << 2U |
                            any(snapped.y < high.y) << 3U;
        }
        Records<lane_count>{snapped.x, snapped.y, bits_of(snapped.depth), code}.store(projected_[first]);
    }
    if (!all_inside) return Extent::Mixed;
    return sides_in_use == 15 ? Extent::AllInside : Extent::AllOutside;
}

TESSERA_INLINE std::uint32_t FrontEnd::survivors(const Corners& corners, const Float16& area) const {
    const Cull cull = draw_->state().cull;
    const Bool16 facing =
        cull == Cull::None ? area != 0 : ((cull == Cull::Back) == draw_->mirrored() ? area > 0 : area < 0);
    if (facing.bits() == 0) return 0;

    const PixelBounds bounds = corners.bounds(pass_->samples, region_);
    const Bool16 kept = facing && bounds.any;
    if (pass_->samples > 1) return kept.bits();

    const PixelBounds whole = corners.bounds(1, {ivec2(-(1 << 20)), ivec2(1 << 20)});
    const Bool16 large = max(whole.right - whole.left, whole.bottom - whole.top) > 1;
    return (kept && (large || touches_a_center(corners, area, whole.left, whole.top))).bits();
}

TESSERA_INLINE void FrontEnd::enqueue(const Triangles& triangles, std::uint32_t lanes) {
    if (lanes == 0) return;
    const int back = draw_->mirrored() ? 0 : 1;
    const Corners& c = triangles.corners;
    const int end = queue_.count;
    const auto put = [&](int row, Int16 values) __attribute__((always_inline)) {
        store_packed(values, lanes, queue_.values[row] + end);
    };
    put(0, c.x0);
    put(1, c.x1);
    put(2, c.x2);
    put(3, c.y0);
    put(4, c.y1);
    put(5, c.y2);
    put(6, triangles.depth0);
    put(7, triangles.depth1);
    put(8, triangles.depth2);
    put(9, triangles.numbers << 1 | select(triangles.area > 0, Int16(back), 1 - back));
    queue_.count = end + std::popcount(lanes);
    if (queue_.count >= Queue::nearly_full) send_packets(false);
}

void FrontEnd::set_up(const Cluster& cluster, int first_triangle, Extent extent) {
    const int stride = cluster.stride();
    const std::uint16_t* corners = cluster.corners.data();
    for (int first = 0; first < stride; first += 16) {
        const auto v0 = Records<16>::load<16>(projected_, corners + first);
        const auto v1 = Records<16>::load<16>(projected_, corners + stride + first);
        const auto v2 = Records<16>::load<16>(projected_, corners + 2 * stride + first);
        const Corners snapped{v0.a, v0.b, v1.a, v1.b, v2.a, v2.b};
        const Triangles triangles{snapped,       v0.c, v1.c, v2.c, Int16::load(lane_numbers) + (first_triangle + first),
                                  snapped.area()};
        std::uint32_t lanes = survivors(snapped, triangles.area);

        if (extent == Extent::Mixed) {
            const Bool16 flagged = (v0.d | v1.d | v2.d) != 0;
            const Bool16 in_use = Int16::load(lane_numbers) < cluster.triangle_count - first;
            lanes &= ~flagged.bits();
            // The triangles that have to be cut keep their places among the others.
            std::uint32_t cut = (flagged && in_use && (v0.d & v1.d & v2.d & (needs_clipping - 1)) == 0).bits();
            if (cut != 0) {
                const Bool16 unplaced = ((v0.d | v1.d | v2.d) & ~(inner_planes | needs_clipping)) != 0;
                cut &= (unplaced || snapped.bounds(pass_->samples, region_, clipping_error).any).bits();
            }
            for (; cut != 0; cut &= cut - 1) {
                const int lane = std::countr_zero(cut);
                enqueue(triangles, lanes & ((1U << lane) - 1));
                lanes &= ~0U << lane;
                enqueue_clipped(cluster, first + lane, first_triangle + first + lane);
            }
        }
        enqueue(triangles, lanes);
    }
}

void FrontEnd::enqueue_clipped(const Cluster& cluster, int index, int triangle) {
    const auto corner = [&](int which) -> int { return cluster.corners[which * cluster.stride() + index]; };
    const ScreenPolygon polygon =
        clip_and_project(placed_, {corner(0), corner(1), corner(2)}, draw_->projection(), viewport_);
    if (polygon.count < 3) return;

    Packet fan{};
    for (int lane = 0; lane + 2 < polygon.count; ++lane) {
        for (int which = 0; which < 3; ++which) {
            const ScreenVertex& vertex = polygon.vertices[which == 0 ? 0 : lane + which];
            fan.x[which][lane] = vertex.position.x;
            fan.y[which][lane] = vertex.position.y;
            fan.depth[which][lane] = vertex.depth;
        }
    }
    const Corners corners = Corners::of(fan);
    const auto depth = [&](int which) { return bits_of(Float16::load(fan.depth[which])); };
    enqueue({corners, depth(0), depth(1), depth(2), triangle, corners.area()}, survivors(corners, corners.area()));
}

void FrontEnd::send_packets(bool including_partial) {
    if (including_partial && queue_.count % 16 != 0) {
        for (auto& row : queue_.values) Int16(0).store(row + queue_.count);
        queue_.count += 16 - queue_.count % 16;
    }
    const int whole = queue_.count / 16 * 16;
    for (int first = 0; first < whole; first += 16) {
        Packet& packet = bins_.new_packet();
        for (int row = 0; row < Queue::rows; ++row) {
            std::memcpy(reinterpret_cast<char*>(&packet) + row * sizeof packet.triangle, queue_.values[row] + first,
                        sizeof packet.triangle);
        }
        entry_.packet = &packet;
        bins_.add(entry_, Corners::of(packet).bounds(pass_->samples, region_));
    }
    queue_.count -= whole;
    if (queue_.count != 0) {
        for (auto& row : queue_.values) Int16::load(row + whole).store(row);
    }
}

}  // namespace tessera::inline TESSERA_ISA
