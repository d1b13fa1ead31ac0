#include <tessera/shader/fog.hpp>
#include <tessera/shader/points.hpp>

namespace tessera::inline TESSERA_ISA {
namespace {

/// The length of a straight path, weighted by σ(y) / density = exp(−max(0, y − base_height) / falloff).
TESSERA_INLINE Float thickness(const Fog& fog, const Vec3& from, const Vec3& to) {
    const auto per_falloff = static_cast<float>(1 / fog.falloff);
    const Float low = (min(from.y, to.y) - fog.base_height) * per_falloff;
    const Float high = (max(from.y, to.y) - fog.base_height) * per_falloff;

    const Float start = max(low, 0);  // Where the path leaves the even layer below the base.
    const Float rise = max(high - start, 0);
    // The mean of e⁻ᵗ over [0, rise]. A level path would make it 0 / 0, so the series stands in near there.
    Float mean = polynomial(rise, 1, -1 / 2.0F, 1 / 6.0F, -1 / 24.0F);
    if (!all(rise < 0.1F)) mean = select(rise < 0.1F, mean, (1 - exp(-rise)) / rise);
    if (any(start > 0)) mean *= exp(-start);
    if (any(low < 0)) mean = mix(mean, 1, select(low < 0, saturate(low / (low - high)), 0));
    return distance(from, to) * select(high <= 0, 1, mean);
}

/// From a point back to the real eye, by way of each mirror.
Float thickness_through_mirrors(const View& view, const Vec3& position) {
    Vec3 end = position;
    vec3 eye = view.eye;
    Float sum = 0;
    for (auto bounce = view.bounces.rbegin(); bounce != view.bounces.rend(); ++bounce) {
        const Float before = max(dot(bounce->plane, Vec4(end, 1)), 0);
        const float behind = -glm::dot(bounce->plane, vec4(eye, 1));
        const Vec3 on_mirror = mix(end, eye, saturate(before / (before + behind)));
        sum += thickness(*view.fog, on_mirror, end);
        end = on_mirror;
        eye = bounce->eye;
    }
    return sum + thickness(*view.fog, eye, end);
}

}  // namespace

TESSERA_FLATTEN void find_fog(const View& view, const TriangleTable& triangles, PositionSpace space,
                              PointBatch& batch) {
    // Two short loops keep more points in flight than one long one.
    const auto for_each_point = [&](const auto& path, const auto& transmittance) {
        for_each_vector(triangles, batch, [&](const auto& points) {
            path(points.position_world(space, view)).store(batch.fog + points.first);
        });
        for (int first = 0, count = batch.count; first < count; first += lane_count)
            transmittance(Float::load(batch.fog + first)).store(batch.fog + first);
    };
    const Fog& fog = *view.fog;
    const vec3 eye = view.eye;
    const auto density = static_cast<float>(fog.density);
    const auto end = static_cast<float>(fog.end);
    const auto per_length = static_cast<float>(1 / (fog.end - fog.start));
    const auto straight = [=](const Vec3& p) { return distance(eye, p); };
    const auto squared = [=](const Vec3& p) { return dot(eye - p, eye - p); };
    const auto weighted = [&](const Vec3& p) { return thickness_through_mirrors(view, p); };
    switch (fog.mode) {
        case FogMode::Linear:
            return for_each_point(straight, [=](Float d) { return saturate((end - d) * per_length); });
        case FogMode::Exp: return for_each_point(straight, [=](Float d) { return exp(-density * d); });
        case FogMode::Exp2: return for_each_point(squared, [=](Float d2) { return exp(-density * density * d2); });
        case FogMode::Height: return for_each_point(weighted, [=](Float d) { return exp(-density * d); });
    }
}

void finish_fragments(const Bindings& bound, const TriangleTable& triangles, PointBatch& batch) {
    const Draw draw{*bound.view, *bound.placement, *bound.state, bound.picture};
    const bool has_fog = draw.view.fog && draw.state.fog;
    if (has_fog) find_fog(draw.view, triangles, bound.program->position_space, batch);
    for (int first = 0; first < batch.count; first += lane_count) {
        const auto row = [&](int channel) { return batch.color[channel] + first; };
        Vec3 rgb(Float::load(row(0)), Float::load(row(1)), Float::load(row(2)));
        const Float alpha = Float::load(row(3));
        if (has_fog) rgb = mix(fog_color(draw, alpha), rgb, Float::load(batch.fog + first));
        const Vec4 color = within_range({rgb, draw.state.blend || draw.state.writes_alpha ? alpha : 1}, draw.view);
        color.x.store(row(0));
        color.y.store(row(1));
        color.z.store(row(2));
        color.w.store(row(3));
    }
}

}  // namespace tessera::inline TESSERA_ISA
