#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <tbb/parallel_for.h>

#include <tessera/image/cube.hpp>
#include <tessera/image/prefilter.hpp>
#include <tessera/math/repeatable.hpp>

namespace tessera {
namespace {

using repeatable::pi;

/// Points that cover the unit disc evenly, on a sunflower's spiral.
std::vector<dvec2> disc_points(int count) {
    constexpr double golden_angle = 137.50776405003785;
    std::vector<dvec2> points(count);
    for (int i = 0; i < count; ++i) {
        const dvec2 way(repeatable::cos_degrees(i * golden_angle), repeatable::sin_degrees(i * golden_angle));
        points[i] = way * std::sqrt((i + 0.5) / count);
    }
    return points;
}

/// The normal of a microfacet, drawn from those that `to_eye` sees. Stretched by 1 / α, they are those of a hemisphere.
dvec3 visible_facet(const dvec2& disc, const dvec3& to_eye, double alpha) {
    const dvec3 eye = glm::normalize(to_eye * dvec3(alpha, alpha, 1));
    const double radius_squared = glm::dot(disc, disc);
    const double height = 1 - radius_squared * (1 + eye.z);
    const dvec3 on_cap(disc * std::sqrt((1 - height * height) / radius_squared), height);
    return glm::normalize((on_cap + eye) * dvec3(alpha, alpha, 1));
}

/// 1 + 2Λ, of Smith's masking function.
double masking(double cosine, double alpha) {
    return std::sqrt(1 + alpha * alpha * (1 - cosine * cosine) / (cosine * cosine));
}

dvec2 reflected_shares(double cosine, double alpha, const std::vector<dvec2>& disc) {
    const dvec3 to_eye(std::sqrt(1 - cosine * cosine), 0, cosine);
    const double seen = masking(cosine, alpha);
    dvec2 sum(0);
    for (const dvec2& point : disc) {
        const dvec3 facet = visible_facet(point, to_eye, alpha);
        const double rise = glm::reflect(-to_eye, facet).z;
        if (rise <= 0) continue;
        const double edge = 1 - glm::dot(to_eye, facet);
        sum += dvec2(1, edge * edge * edge * edge * edge) * ((1 + seen) / (seen + masking(rise, alpha)));
    }
    return sum / static_cast<double>(disc.size());
}

/// One direction of a lobe around +Z.
struct Tap {
    dvec3 direction;
    float weight;  ///< They sum to 1.
    int level;     ///< Whose texels are about as wide as the gaps between the taps here.
};

std::vector<Tap> lobe(double alpha, const std::vector<dvec2>& disc) {
    constexpr double sphere_in_texels = 6.0 * prefiltered::side * prefiltered::side;
    std::vector<Tap> taps;
    double total = 0;
    for (const dvec2& point : disc) {
        const dvec3 facet = visible_facet(point, {0, 0, 1}, alpha);
        const dvec3 direction = glm::reflect(dvec3(0, 0, -1), facet);
        if (direction.z <= 0) continue;
        const double spread = (facet.z * facet.z * (alpha * alpha - 1) + 1) / alpha;  // 1 / √(π D)
        double texels = sphere_in_texels * spread * spread / static_cast<double>(disc.size());
        int level = 0;
        for (; texels > 1 && prefiltered::side >> level > 4; texels /= 4) ++level;
        taps.push_back({direction, static_cast<float>(direction.z), level});
        total += direction.z;
    }
    for (Tap& tap : taps) tap.weight = static_cast<float>(tap.weight / total);
    return taps;
}

vec4 bilinear(const Texels& cube, int level, const CubePoint& point) {
    const vec2 place = vec2(point.uv) * static_cast<float>(cube.size(level).x) + 0.5F;  // From the border's centre.
    const ivec2 corner(place);
    const vec2 weight = place - vec2(corner);
    const auto along = [&](int y) {
        const Texel* pair = cube.row(y, level, point.face) + corner.x - 1;
        const TexelFormat format = cube.layout().format;
        return glm::mix(decode_texel(pair[0], format), decode_texel(pair[1], format), weight.x);
    };
    return glm::mix(along(corner.y - 1), along(corner.y), weight.y);
}

/// Sets each texel of a level to `color(CubePoint)`.
template <class Color>
void fill_level(Texels& cube, int level, const Color& color) {
    const int side = cube.size(level).x;
    tbb::parallel_for(0, 6 * side, [&](int line) {
        const int face = line / side;
        const int y = line % side;
        for (int x = 0; x < side; ++x) {
            const CubePoint point{face, (dvec2(x, y) + 0.5) / static_cast<double>(side)};
            cube.row(y, level, face)[x] = encode_texel(color(point), TexelFormat::Unbounded);
        }
    });
}

/// The cube at `prefiltered::side`, with box-filtered levels. Every texel of the original counts, so no sun is lost.
Texels resampled(const Texels& cube) {
    Texels result({.size = ivec2(prefiltered::side), .format = TexelFormat::Unbounded, .cube = true});
    const int steps = (cube.size().x + prefiltered::side - 1) / prefiltered::side;
    fill_level(result, 0, [&](const CubePoint& centre) {
        vec4 sum(0);
        for (int i = 0; i < steps * steps; ++i) {
            const dvec2 offset = (dvec2(ivec2(i % steps, i / steps)) + 0.5) / static_cast<double>(steps) - 0.5;
            sum += bilinear(cube, 0, {centre.face, centre.uv + offset / double{prefiltered::side}});
        }
        return sum / static_cast<float>(steps * steps);
    });
    result.finish();
    return result;
}

vec4 mean_over_lobe(const Texels& cube, const CubePoint& centre, const std::vector<Tap>& taps) {
    const dvec3 axis = glm::normalize(cube_faces[centre.face].direction(centre.uv));
    const dvec3 across = glm::normalize(glm::cross(cube_faces[centre.face].down, axis));
    const dmat3 frame(across, glm::cross(axis, across), axis);
    vec4 sum(0);
    for (const Tap& tap : taps) sum += bilinear(cube, tap.level, cube_point(frame * tap.direction)) * tap.weight;
    return sum;
}

Texels make_ggx_table() {
    constexpr int side = prefiltered::table_side;
    const std::vector<dvec2> disc = disc_points(128);
    Texels table({.size = ivec2(side), .sampling = {Wrap::Clamp, Wrap::Clamp, Filter::Linear}});
    for (int y = 0; y < side; ++y) {
        const double roughness = y / (side - 1.0);
        const double alpha = std::max(roughness * roughness, 1e-6);
        dvec2 spread(0);
        for (const Tap& tap : lobe(alpha, disc)) {
            spread += dvec2(tap.direction.z, glm::length(dvec2(tap.direction)) * 2 / pi) * double{tap.weight};
        }
        for (int x = 0; x < side; ++x) {
            const double root = std::max(x / (side - 1.0), 0.01);
            table.row(y)[x] =
                encode_texel(dvec4(reflected_shares(root * root, alpha, disc), spread), TexelFormat::Unit);
        }
    }
    table.finish();
    return table;
}

}  // namespace

Texels prefilter_cube(const Texels& cube) {
    const Texels sharp = resampled(cube);
    Texels blurred(sharp.layout());
    std::copy_n(sharp.data(), sharp.level_starts()[1], blurred.row(-1) - 1);  // The first lobe is one texel wide.
    blurred.finish();
    constexpr std::array<int, prefiltered::roughest_level> tap_counts = {24, 64, 256, 1024};
    for (int level = 1; level <= prefiltered::roughest_level; ++level) {
        const double root = (level + double{prefiltered::levels_before_first}) / prefiltered::levels_per_root;
        const std::vector<Tap> taps = lobe(root * root * root * root, disc_points(tap_counts[level - 1]));
        fill_level(blurred, level, [&](const CubePoint& centre) { return mean_over_lobe(sharp, centre, taps); });
    }
    blurred.fill_borders();
    return blurred;
}

const Texels& ggx_table() {
    static const Texels table = make_ggx_table();
    return table;
}

}  // namespace tessera
