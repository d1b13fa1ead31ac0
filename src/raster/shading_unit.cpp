#include "raster/shading_unit.hpp"

#include <tessera/shader/points.hpp>

#include "raster/prefetch.hpp"
#include "raster/projection.hpp"

namespace tessera::inline TESSERA_ISA {
namespace {

TESSERA_INLINE Vec3 precise_cross(const Vec3& a, const Vec3& b) {
    return {difference_of_products(a.y, b.z, a.z, b.y), difference_of_products(a.z, b.x, a.x, b.z),
            difference_of_products(a.x, b.y, a.y, b.x)};
}

TESSERA_INLINE Float value_at(const Vec3& function, const Vec2& place) {
    return fma(function.x, place.x, fma(function.y, place.y, function.z));
}

/// The pixel's centre where the triangle covers it, and otherwise the sample that lies deepest within the triangle.
TESSERA_INLINE Vec2 covered_place(const Vec2& center, const Vec3& second, const Vec3& third, const Vec3& total,
                                  int samples) {
    const Vec3 first = total - second - third;
    const auto inset = [&](const Vec2& place) __attribute__((always_inline)) {
        return min(min(value_at(first, place), value_at(second, place)), value_at(third, place));
    };
    const Bool covered = inset(center) >= 0;
    if (covered.bits() == Bool::all_bits) return center;

    Vec2 best = center;
    Float deepest = select(covered, 3e38F, -3e38F);
    for (int sample = 0; sample < samples; ++sample) {
        const Vec2 place = center + vec2(sample_offset(samples, sample)) * (1.0F / subpixels);
        const Float depth = inset(place);
        best = select(depth > deepest, place, best);
        deepest = max(depth, deepest);
    }
    return best;
}

}  // namespace

void ShadingUnit::begin(const Pass& pass) {
    viewport_ = Viewport(pass.size);
    samples_ = pass.samples;
    lone_triangle_ = -1;
}

void ShadingUnit::load_triangles(const DrawCall& draw, const std::int32_t* triangles, int count) {
    if (count == 1 && draw_ == &draw && lone_triangle_ == triangles[0]) return;
    draw_ = &draw;
    lone_triangle_ = count == 1 ? triangles[0] : -1;
    const MeshData& mesh = draw.mesh->data();
    table_.has_colors = !mesh.colors.empty();
    const int padded = (count + lane_count - 1) / lane_count * lane_count;
    std::uint32_t vertices[3][TriangleTable::capacity];
    for (int i = 0; i < padded; ++i) {
        const std::int32_t triangle = triangles[std::min(i, count - 1)];
        const std::uint32_t* indices = &mesh.indices[3 * static_cast<std::size_t>(triangle >> 1)];
        vertices[0][i] = indices[0];
        vertices[1][i] = indices[1];
        vertices[2][i] = indices[2];
        table_.front_facing[i] = static_cast<float>(~triangle & 1);
    }
    if (!stays_in_cache(*draw.mesh)) {
        for (int i = 0; i < count; ++i) prefetch_vertex(mesh, vertices[i % 3][i]);
    }
    for (int corner = 0; corner < 3; ++corner)
        draw.program().vertex(draw.bindings, mesh, vertices[corner], count, corner, table_);
    for (int corner = 0; draw.data != nullptr && corner < 3; ++corner)
        draw.data->vertex(data_bindings(), mesh, vertices[corner], count, corner, table_);

    for (int first = 0; first < count; first += lane_count) {
        find_planes(first);
        const auto to_differences = [&](Row(&corners)[3]) __attribute__((always_inline)) {
            const Float start = Float::load(corners[0] + first);
            (Float::load(corners[1] + first) - start).store(corners[1] + first);
            (Float::load(corners[2] + first) - start).store(corners[2] + first);
        };
        for (auto& corners : table_.position) to_differences(corners);
        const int interpolated = draw.program().varying_count - draw.program().flat_varying_count;
        for (int i = 0; i < interpolated; ++i) to_differences(table_.varyings[i]);
    }
}

// With each corner as (x·w, y·w, w), the cross product of two corners is the weight of the third, up to a common factor
// (Olano and Greer, 1997). That holds for corners behind the eye too, so varyings are never clipped.
void ShadingUnit::find_planes(int first) {
    const mat4 clip_from_position = draw_->projection().clip_from_position;
    const auto clip_of = [&](int corner) __attribute__((always_inline)) {
        const auto row = [&](int axis) __attribute__((always_inline)) {
            return Float::load(table_.position[axis][corner] + first);
        };
        return clip_from_position * Vec4(row(0), row(1), row(2), row(3));
    };
    const Vec4 clip0 = clip_of(0);
    const Vec4 clip1 = clip_of(1);
    const Vec4 clip2 = clip_of(2);

    // Where all corners can be snapped they are, so that the weights agree with the coverage.
    const Bool snaps =
        in_guard_band(clip0, viewport_) && in_guard_band(clip1, viewport_) && in_guard_band(clip2, viewport_);
    const auto pixel_of = [&](const Vec4& clip) __attribute__((always_inline)) {
        const Snapped snapped = Snapped::from(clip, viewport_);
        return Vec2(to_float(snapped.x), to_float(snapped.y)) * (1.0F / subpixels);
    };
    const Vec2 origin = select(snaps, pixel_of(clip0), vec2(viewport_.center) * (1.0F / subpixels));
    const auto homogeneous = [&](const Vec4& clip) __attribute__((always_inline)) {
        return Vec3(
            select(snaps, (pixel_of(clip) - origin) * clip.w, clip.xy() * (viewport_.scale * (1.0F / subpixels))),
            clip.w);
    };
    const Vec3 h0 = homogeneous(clip0);
    const Vec3 h1 = homogeneous(clip1);
    const Vec3 h2 = homogeneous(clip2);

    const Vec3 of_first = precise_cross(h1, h2);
    const Float side = select(dot(of_first, h0) < 0, -1, 1);  // Makes the functions positive within the triangle.
    const Vec3 of_second = precise_cross(h2, h0) * side;
    const Vec3 of_third = precise_cross(h0, h1) * side;
    const auto keep = [&](const Vec3& function, Row(&rows)[3]) __attribute__((always_inline)) {
        function.x.store(rows[0] + first);
        function.y.store(rows[1] + first);
        function.z.store(rows[2] + first);
    };
    origin.x.store(planes_.origin[0] + first);
    origin.y.store(planes_.origin[1] + first);
    keep(of_second, planes_.functions[0]);
    keep(of_third, planes_.functions[1]);
    keep(fma(of_first, side, of_second + of_third), planes_.functions[2]);
}

void ShadingUnit::load_pixels(int count, ivec2 corner) {
    Int(batch_.points[count - 1]).store(batch_.points + count);
    batch_.count = count;
    batch_.first_center = vec2(corner) + 0.5F;
}

void ShadingUnit::load_points(int count, ivec2 corner) {
    load_pixels(count, corner);
    const auto find_weights = [&](auto centroid) __attribute__((always_inline)) {
        for_each_vector(
            table_, batch_, [&](const auto& points) __attribute__((always_inline)) {
                const int first = points.first;
                const auto function = [&](int which) __attribute__((always_inline)) {
                    const auto& rows = planes_.functions[which];
                    return Vec3(points.columns.read(rows[0]), points.columns.read(rows[1]),
                                points.columns.read(rows[2]));
                };
                Vec2 place = points.pixel() -
                             Vec2(points.columns.read(planes_.origin[0]), points.columns.read(planes_.origin[1]));
                if (centroid) place = covered_place(place, function(0), function(1), function(2), samples_);

                const Vec3 total = function(2);
                const Float sum = value_at(total, place);
                const Float scale = select(sum == 0, 0, 1 / sum);
#pragma GCC unroll 2
                for (int which = 0; which < 2; ++which) {
                    const Vec3 own = function(which);
                    const Float weight = value_at(own, place) * scale;
                    weight.store(batch_.weight[which] + first);
                    // The quotient rule.
                    (fma(weight, -total.x, own.x) * scale).store(batch_.weight_across[which] + first);
                    (fma(weight, -total.y, own.y) * scale).store(batch_.weight_down[which] + first);
                }
            });
    };
    samples_ > 1 && draw_->state().centroid ? find_weights(std::true_type()) : find_weights(std::false_type());
}

}  // namespace tessera::inline TESSERA_ISA
