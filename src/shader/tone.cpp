#include <tessera/shader/fog.hpp>

namespace tessera::inline TESSERA_ISA {
namespace {

/// Khronos PBR Neutral. It takes away the 4% that every dielectric reflects, leaves colours below 0.8 otherwise as they
/// are, and bends brighter ones towards white without changing their hue.
Vec3 pbr_neutral(const Vec3& color) {
    constexpr float reflectance = 0.04F;
    constexpr float knee = 0.8F - reflectance;
    constexpr float desaturation = 0.15F;

    const Float darkest = min(min(color.x, color.y), color.z);
    const Vec3 lowered =
        color - select(darkest <= 2 * reflectance, darkest - darkest * darkest * (0.25F / reflectance), reflectance);
    const Float peak = max(max(lowered.x, lowered.y), lowered.z);
    const Float new_peak = 1 - (1 - knee) * (1 - knee) / (peak + (1 - 2 * knee));
    const Float saturation = 1 / fma(peak - new_peak, desaturation, 1);
    return select(peak <= knee, lowered, mix(Vec3(new_peak), lowered * (new_peak / peak), saturation));
}

}  // namespace

Vec3 tone_map(const View& view, const Vec3& color) {
    const Vec3 exposed = color * view.exposure;
    return view.tone_curve == ToneCurve::PbrNeutral ? pbr_neutral(clamp(exposed, 0, 65504)) : exposed;
}

}  // namespace tessera::inline TESSERA_ISA
