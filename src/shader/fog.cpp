#include <tessera/shader/fog.hpp>

namespace tessera::inline TESSERA_ISA {
namespace {

/// The length of a straight path, weighted by σ(y) / density = exp(−max(0, y − base_height) / falloff).
Float thickness(const Fog& fog, const Vec3& from, const Vec3& to) {
    const auto per_falloff = static_cast<float>(1 / fog.falloff);
    const Float low = (min(from.y, to.y) - fog.base_height) * per_falloff;
    const Float high = (max(from.y, to.y) - fog.base_height) * per_falloff;

    const Float start = max(low, 0);  // Where the path leaves the even layer below the base.
    const Float below = select(low < 0, saturate(low / (low - high)), 0);
    const Float rise = max(high - start, 0);
    // The mean of e⁻ᵗ over [0, rise]. A level path would make it 0 / 0, so the series stands in near there.
    const Float mean =
        select(rise < 0.1F, polynomial(rise, 1, -1 / 2.0F, 1 / 6.0F, -1 / 24.0F), (1 - exp(-rise)) / rise);
    return distance(from, to) * select(high <= 0, 1, mix(exp(-start) * mean, 1, below));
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

Float fog_transmittance(const View& view, const Vec3& position) {
    const Fog& fog = *view.fog;
    const auto density = static_cast<float>(fog.density);
    if (fog.mode == FogMode::Height) return exp(-density * thickness_through_mirrors(view, position));

    const Float way = distance(view.eye, position);
    if (fog.mode == FogMode::Linear) return saturate((fog.end - way) * (1 / (fog.end - fog.start)));
    const Float depth = density * way;
    return exp(fog.mode == FogMode::Exp ? -depth : -depth * depth);
}

}  // namespace tessera::inline TESSERA_ISA
