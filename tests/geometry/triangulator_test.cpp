#include "geometry/triangulator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <doctest/doctest.h>

#include "support/random.hpp"

using namespace tessera;

namespace {

/// Triangles that all wind with an outline, n − 2 of them on its own corners, tile it exactly.
void check_tiling(const std::vector<vec2>& outline) {
    double area = 0;
    std::vector<vec3> positions;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const dvec2 a = outline[i];
        const dvec2 b = outline[(i + 1) % outline.size()];
        area += a.x * b.y - a.y * b.x;
        positions.emplace_back(a.y, 7, a.x);
    }
    std::vector<std::uint32_t> polygon(outline.size());
    std::iota(polygon.begin(), polygon.end(), 0U);
    Triangulator triangulator;
    const std::span<const std::uint32_t> corners = triangulator.cut(positions, polygon);
    REQUIRE(corners.size() == 3 * (outline.size() - 2));
    double covered = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const dvec3 first = positions[corners[i]];
        covered +=
            glm::length(glm::cross(dvec3(positions[corners[i + 1]]) - first, dvec3(positions[corners[i + 2]]) - first));
    }
    CHECK(covered == doctest::Approx(std::abs(area)).epsilon(1e-9));
}

std::vector<vec2> star(int count, test::Random& random) {
    std::vector<vec2> outline;
    for (int i = 0; i < count; ++i) {
        const double angle = 6.283185307179586 * i / count;
        outline.emplace_back(dvec2(std::cos(angle), std::sin(angle)) * random.between(0.1, 1));
    }
    return outline;
}

/// Bars of random heights on a grid, which is full of repeated and collinear corners.
std::vector<vec2> skyline(int count, test::Random& random) {
    std::vector<vec2> outline{{count, 0}, {0, 0}};
    for (int x = 0; x < count; ++x) {
        const int height = 1 + random.below(4);
        outline.insert(outline.end(), {vec2(x, height), vec2(x + 1, height)});
    }
    return outline;
}

}  // namespace

TEST_CASE("concave polygons are tiled exactly, from any first corner and either way round") {
    test::Random random(1);
    for (int round = 0; round < 400; ++round) {
        std::vector<vec2> outline =
            round % 2 == 0 ? star(4 + random.below(30), random) : skyline(1 + random.below(12), random);
        std::ranges::rotate(outline, outline.begin() + random.below(static_cast<int>(outline.size())));
        if (random.chance(0.5)) std::ranges::reverse(outline);
        check_tiling(outline);
    }
}

TEST_CASE("a hole that is reached along a doubled side stays open") {
    std::vector<vec2> frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (std::size_t turn = 0; turn < frame.size(); ++turn) {
        std::ranges::rotate(frame, frame.begin() + 1);
        check_tiling(frame);
    }
}

TEST_CASE("a huge polygon is tiled within the budget of steps") {
    test::Random random(2);
    check_tiling(star(20'000, random));
    check_tiling(skyline(20'000, random));
}
